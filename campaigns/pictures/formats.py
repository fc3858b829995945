"""Tells what a file is by its first bytes, whatever its name says."""

import re
from dataclasses import dataclass

from campaigns.engine.refusal import Refused

_READ = {"JPEG": rb"\xff\xd8\xff", "PNG": rb"\x89PNG", "GIF": rb"GIF8[79]a", "WebP": rb"RIFF....WEBP"}
_ADVICE = {
    rb"....ftyp(avif|avis)": "That is an AVIF picture. Save it as a JPEG or PNG, and add that.",
    rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)": (
        "That is a HEIC photo. Add it from the phone itself, or export it as a JPEG."
    ),
    rb"%PDF": "That is a PDF. Take a screenshot of the page, and paste it here.",
    rb"(\xef\xbb\xbf)?\s*(<.*)?<svg": "That is an SVG drawing. Export it as a PNG, and add that.",
    rb"\Z": "That file is empty.",
}
HEAD_BYTES = 1_024


@dataclass(frozen=True)
class Encoded:
    width: int
    height: int
    full: bytes
    small: bytes


def format_of(head: bytes) -> str:
    """The name of a format that can be read. Any other is refused, with advice if there is some."""
    for name, start in _READ.items():
        if re.match(start, head, re.DOTALL):
            return name
    advice = (words for start, words in _ADVICE.items() if re.match(start, head, re.DOTALL))
    raise Refused(next(advice, "That is not a JPEG, PNG, WebP or GIF picture."))


def is_bare_webp(data: bytes) -> bool:
    """Whether this is one still WebP picture, with no metadata in it and nothing after it."""
    if data[:4] + data[8:12] != b"RIFFWEBP" or int.from_bytes(data[4:8], "little") != len(data) - 8:
        return False
    chunks: list[bytes] = []
    place = 12
    while place < len(data) and len(chunks) < 3:
        chunks.append(data[place : place + 4])
        size = int.from_bytes(data[place + 4 : place + 8], "little")
        place += 8 + size + size % 2
    return place == len(data) and chunks in ([b"VP8 "], [b"VP8L"], [b"VP8X", b"ALPH", b"VP8 "])
