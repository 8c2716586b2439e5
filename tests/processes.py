"""Real `blackletter` processes, to start, stop and kill."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


def environment(**variables):
    """This process's environment, without anything that could lead to the developer's own game."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("BLACKLETTER_", "DATABASE_URL"))}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process compiles Django afresh
    return inherited | {"DJANGO_SETTINGS_MODULE": "tests.settings"} | variables


def command(*arguments, input=None, **variables):
    """Run `blackletter` to its end."""
    return subprocess.run(
        [sys.executable, "-m", "blackletter", *map(str, arguments)],
        env=environment(**variables),
        cwd=ROOT,
        input=input or "",
        capture_output=True,
        text=True,
        timeout=120,
    )


class App:
    """`with App(folder, DATABASE_URL=url) as app:` serves at `app.url`; with no URL, on its own database."""

    def __init__(self, data, *flags, **variables):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = ["--data", str(data), "--port", str(self.port), *flags]
        self.variables = variables
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        self.log.close()

    @property
    def output(self):
        self.log.seek(0)
        return self.log.read()

    def start(self):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "blackletter", *self.arguments],
            env=environment(**self.variables),
            cwd=ROOT,
            stdout=self.log,
            stderr=self.log,
        )
        try:
            wait_until(self.healthy, "the app to start")
        except BaseException:
            self.stop()
            raise
        return self

    def healthy(self):
        assert self.process.poll() is None, f"The app stopped:\n{self.output}"
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).status_code == 200
        except httpx.TransportError:
            return False

    def stop(self):
        """Ctrl-C. Gives the exit status."""
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
