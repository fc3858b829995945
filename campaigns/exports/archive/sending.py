"""Answers with a campaign's archive, without holding a large one in memory."""

import asyncio
import tempfile
import zlib
from collections.abc import AsyncIterator
from contextlib import ExitStack
from typing import IO

from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.http import content_disposition_header

from campaigns.exports.archive.packing import file_name, pack_into
from campaigns.models import Campaign

BLOCK_BYTES = 2**20


def archive_response(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    """The archive goes to a temporary file first, so that a slow reader does not keep a snapshot open."""
    headers = {
        "Content-Type": "application/json",
        "Content-Disposition": content_disposition_header(True, file_name(campaign)) or "",
    }
    with ExitStack() as cleanup:
        file = cleanup.enter_context(tempfile.TemporaryFile())
        pack_into(file, campaign)
        size = file.tell()
        file.seek(0)
        if size <= BLOCK_BYTES:
            return HttpResponse(file.read(), headers=headers)
        cleanup.pop_all()
    if not connection.in_atomic_block:
        connection.close()  # A slow reader would keep it from the pool.
    # Django would make each block a gzip file of its own, and some browsers keep only the first.
    gzip = bool(re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")))
    headers |= {"Content-Encoding": "gzip"} if gzip else {"Content-Length": str(size)}
    return StreamingHttpResponse(_blocks(file, gzip), headers=headers)


async def _blocks(file: IO[bytes], gzip: bool) -> AsyncIterator[bytes]:
    """Asynchronous, since Django reads any other iterator to its end before it sends a byte."""
    packer = zlib.compressobj(3, wbits=zlib.MAX_WBITS | 16)
    with file:
        while block := await asyncio.to_thread(file.read, BLOCK_BYTES):
            yield await asyncio.to_thread(packer.compress, block) if gzip else block
    if gzip:
        yield packer.flush()
