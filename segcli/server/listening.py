"""Run the HTTP server on a socket."""

import socket
from collections.abc import Callable

import uvicorn

from segcli.errors import SegError
from segcli.server.routes import application
from segcli.server.service import Service


def listen(
    service: Service, host: str, port: int, allowed_hosts: list[str], report: Callable[[str], None]
) -> None:
    """Serve HTTP until stopped, after reporting the address that was bound."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SegError(f"cannot listen: {cause}; give another --host or --port") from None
    # Connections inherit this. Without it, each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        application(service, [host, *allowed_hosts]), log_level="error", ws="none"
    )
    address = f"[{host}]" if ":" in host else host
    report(f"listening on http://{address}:{listener.getsockname()[1]}")
    uvicorn.Server(config).run([listener])
