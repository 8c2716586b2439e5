"""uvicorn, in this process or in several."""

import multiprocessing
import signal
import socket

import uvicorn
from django.conf import settings
from uvicorn.supervisors import Multiprocess


def serve(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "blackletter.asgi:application",
        workers=workers,
        lifespan="off",
        log_config=None,
        access_log=False,  # it would record invitations
        server_header=False,
        forwarded_allow_ips=settings.PROXIES,
        ws_max_size=2**16,  # sockets only push
        timeout_keep_alive=75,  # longer than a proxy keeps an idle connection
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=60,
        callback_notify=stop_if_orphaned,
        timeout_notify=0,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, [listener]).run()


async def stop_if_orphaned() -> None:
    """A worker that outlived a killed app would hold its port against the next one."""
    parent = multiprocessing.parent_process()
    if parent and not parent.is_alive():
        signal.raise_signal(signal.SIGTERM)
