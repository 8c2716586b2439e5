import logging


class LinklessFormatter(logging.Formatter):
    """Logs a request by its route, never by its path: the path of an invitation is the key to a table."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        request = getattr(record, "request", None)
        if request is None or request.path == "/":
            return text
        match = request.resolver_match
        if match is None:
            return text.replace(request.path, "(unrouted path)")
        text = text.replace(request.path, f"/{match.route}")
        for name, value in match.kwargs.items():  # an exception may quote them too
            if len(str(value)) >= 8:
                text = text.replace(str(value), f"<{name}>")
        return text
