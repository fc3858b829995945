"""A typed way to `request.htmx`."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


def htmx_of(request: HttpRequest) -> HtmxDetails:
    """What django-htmx's middleware read from the request. It is true if htmx sent it."""
    details: HtmxDetails = request.htmx  # type: ignore[attr-defined]
    return details
