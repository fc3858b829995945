"""Serves the static files from where they lie, compressed, so that nothing needs collecting."""

import gzip
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from servestatic.middleware import ServeStaticMiddleware

COMPRESSIBLE = (".css", ".js", ".svg", ".json", ".txt", ".webmanifest", ".ttf")


class CompressedStaticFiles(ServeStaticMiddleware):  # type: ignore[misc]
    """Gzips static files on demand. ServeStatic does so only for those that `collectstatic` has made."""

    @staticmethod
    async def aserve(static_file: Any, request: HttpRequest) -> Any:
        plain: Any = await ServeStaticMiddleware.aserve(static_file, request)
        wanted = request.method == "GET" and "gzip" in request.headers.get("Accept-Encoding", "")
        if not (wanted and plain.status_code == 200 and request.path.endswith(COMPRESSIBLE)):
            return plain
        body = _compressed(b"".join([chunk async for chunk in plain]))
        changed = {"Content-Encoding": "gzip", "Content-Length": str(len(body)), "Vary": "Accept-Encoding"}
        return HttpResponse(body, headers=dict(plain.headers) | changed)


@lru_cache(maxsize=128)
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
