"""Where the app listens, and the addresses by which other people reach it."""

import errno
import ipaddress
import os
import re
import socket

import psutil

from blackletter.server.problems import Problem

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "virtualbox", "tun", "utun", "wg")


def public_origin(url: str) -> str:
    """The public URL as browsers write it in `Origin`, or "" if there is none."""
    if not url:
        return ""
    match = re.fullmatch(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d+)?/?", url.strip().lower())
    if match is None:
        raise Problem(f"The public URL must look like https://play.example.org, with no path, not {url!r}.")
    scheme, host, port = match.groups("")
    return f"{scheme}://{host}{'' if (scheme, port) in (('http', ':80'), ('https', ':443')) else port}"


def lan_address() -> str:
    """This machine's likeliest address on the local network."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    candidates = [
        (name.lower().startswith(VIRTUAL), not ip.is_private, not str(ip).startswith("192.168."), str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for ip in (ipaddress.ip_address(a.address) for a in addresses if a.family == socket.AF_INET)
        if name in up and not ip.is_loopback and not ip.is_link_local
    ]
    if not candidates:
        raise Problem("This machine is on no network. Connect it, or name its address: --lan 192.168.1.20.")
    return min(candidates)[-1]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OverflowError:
        raise Problem(f"There is no port {port}: they run from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Problem(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise Problem(f"Cannot listen on {host}, port {port}: {reason}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
