"""Playing on an app that has an embedded database of its own, by plain HTTP."""

import secrets
import time
from contextlib import contextmanager

import httpx

from blackletter.server import backups
from tests.processes import App, command


@contextmanager
def embedded_copy(group, folder, *flags):
    """An app on a new data folder, holding the test database's campaign with everyone signed in."""
    for person in (group.gm, group.ann, group.bob):
        assert person.client.cookies
    backups.back_up(folder / "seed.zip")
    restored = command("restore", folder / "seed.zip", "--data", folder / "my data")
    assert restored.returncode == 0, restored.stderr
    with App(folder / "my data", *flags) as app:
        yield app


def deliver(app, person, action, fields, submission):
    """As the page's script does it: the same submission, again and again until it is answered."""
    token = "t" * 32
    headers = {
        "Cookie": f"sessionid={person.client.cookies['sessionid'].value}; csrftoken={token}",
        "X-CSRFToken": token,
        "X-Submission": submission,
    }
    deadline = time.monotonic() + 120
    with httpx.Client(headers=headers, trust_env=False, verify=False, timeout=30) as client:
        while time.monotonic() < deadline:
            try:
                response = client.post(f"{app.url}{person.url}do/{action}", data=fields)
                if response.status_code != 503:
                    assert response.status_code == 200, app.output
                    return response.json()
            except httpx.TransportError:
                pass
            time.sleep(0.05)
    raise AssertionError(f"{action} was never answered:\n{app.output}")


def act(app, person, action, **fields):
    answer = deliver(app, person, action, fields, secrets.token_hex(8))
    assert "refusal" not in answer, answer
