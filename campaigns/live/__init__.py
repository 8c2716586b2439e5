"""Pushing each change to every open page."""

from campaigns.live.sockets import socket

__all__ = ["socket"]
