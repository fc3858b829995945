"""A live screen's style sheets as one file, which saves a phone a dozen requests and compresses better."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page

from campaigns.engine.events import Role
from campaigns.table import registry
from campaigns.table.jinja import live_files


@cache_control(public=True, max_age=60)
@conditional_page
def live_styles(request: HttpRequest, system: str, role: str) -> HttpResponse:
    if system not in registry.systems or role not in list(Role):
        raise Http404
    names = ["css/table.css", "css/slips.css", f"css/{role}.css"]
    names += live_files(system, ".css", warden=role == Role.WARDEN)
    sheets = (Path(str(finders.find(name))).read_bytes() for name in names)
    return HttpResponse(b"\n".join(sheets), content_type="text/css; charset=utf-8")
