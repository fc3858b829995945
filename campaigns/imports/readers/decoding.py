"""From bytes to plain text, however the file was saved."""

import re
import unicodedata

import charset_normalizer

from campaigns.engine.refusal import Refused

_FOREIGN = {
    b"%PDF-": "This is a PDF. Open it, copy the stat blocks, and paste them.",
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected Office file. Save it as xlsx, CSV or text.",
    b"{\\rtf": "This is a rich-text file. Save it as plain text, or paste its contents.",
    b"\x89PNG": "This is a picture. Paste the text instead.",
    b"\xff\xd8\xff": "This is a picture. Paste the text instead.",
    b"\x1f\x8b": "This file is compressed. Unpack it first.",
}
_CONTROL = re.compile("[\x00-\x08]")
_LINE_ENDS = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_SPACES = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_LIGATURES_AND_WIDE = re.compile("[\ufb00-\ufb06\uff01-\uff5e]+")
_STRETCH = re.compile(r".{1,60}+[^\x00-\x7f]{0,40}", re.DOTALL)
# What users' programs write. Among all encodings, a short file is often taken for the wrong one.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]


def decode(data: bytes) -> str:
    for mark, advice in _FOREIGN.items():
        if data.startswith(mark):
            raise Refused(advice)
    text = text_of(data)
    if text is None or text.rstrip("\x00").count("\x00") > 3 or len(_CONTROL.findall(text[:1000])) > 5:
        raise Refused("This is not a text file, a spreadsheet or a Foundry export.")
    return text


def text_of(data: bytes) -> str | None:
    """None if it is not text."""
    matches = charset_normalizer.from_bytes(data, threshold=0.5, cp_isolation=_ENCODINGS)
    # They come best first, but a stat line's × and − can rank sound UTF-8 below Windows text.
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    return None if match is None else str(match)


def plain(text: str) -> str:
    """One kind of line end and of space, and none of the invisible marks that copying brings along."""
    text = re.sub(r"\x1b\[[0-9;]{0,20}m", "", text)
    text = _INVISIBLE.sub("", _SPACES.sub(" ", _LINE_ENDS.sub("\n", text)))
    text = _LIGATURES_AND_WIDE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    # Normalising takes quadratic time on a pile of accents, so it is done a short stretch at a time.
    return (
        text if text.isascii() else _STRETCH.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    )
