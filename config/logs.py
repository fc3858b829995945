"""Keeps the tokens in links out of the log."""

import logging


class TokenHidingFormatter(logging.Formatter):
    """Names a request by its route, `join/<str:token>/`, wherever its path would have been written."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        request = getattr(record, "request", None)
        path = getattr(request, "path", "/")
        if path == "/":
            return text
        match = getattr(request, "resolver_match", None)
        text = text.replace(path, f"/{match.route}" if match else "(an unknown address)")
        for name, value in match.kwargs.items() if match else ():
            if len(str(value)) >= 16:
                text = text.replace(str(value), f"<{name}>")
        return text
