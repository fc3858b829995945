"""Sends files as a page does."""

import json
import secrets
import time
from collections.abc import Iterator
from typing import Any

from config.bench.browser import Browser, Page

PART_BYTES = 2**19
POLL_SECONDS = 0.4


def post_file(browser: Browser, path: str, name: str, data: bytes, **fields: object) -> Page:
    if "csrftoken" not in browser.cookies:
        browser.get("/restore/")
    edge = secrets.token_hex()
    heading = f"--{edge}\r\nContent-Disposition: form-data; name="
    texts = "".join(f'{heading}"{field}"\r\n\r\n{value}\r\n' for field, value in fields.items())
    body = f'{texts}{heading}"{name}"; filename="file"\r\n\r\n'.encode() + data + f"\r\n--{edge}--".encode()
    headers = {
        "Content-Type": f"multipart/form-data; boundary={edge}",
        "X-CSRFToken": browser.cookies.get("csrftoken", ""),
    }
    return browser.request("POST", path, body, **headers)


def restore_in_parts(browser: Browser, archive: bytes) -> Iterator[dict[str, Any]]:
    """Restores an archive as the page's script does, and yields each of the server's answers."""
    path = f"/restore/parts/?key={secrets.token_hex(8)}"
    state: dict[str, Any] = {"stage": "sending", "received": 0}
    while state["stage"] not in ("done", "refused"):
        if state["stage"] == "sending":
            offset = state["received"]
            part = archive[offset : offset + PART_BYTES]
            page = post_file(browser, path, "part", part, size=len(archive), offset=offset)
        else:
            time.sleep(POLL_SECONDS)
            page = browser.get(path)
        yield (state := json.loads(page.body))
