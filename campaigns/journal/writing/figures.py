"""Pictures of the campaign's library in a text, written as `![caption](picture:KEY)`."""

import re

from msgspec import Struct

from campaigns.journal.writing import passages

SCHEME = "picture:"
# The one definition, for showing a picture and for deciding who may fetch it.
FIGURE = re.compile(
    r"!\[(?P<caption>(?:[^\[\]\n]|\[\[[^\[\]\n]*+\]\])*+)\]" rf"\({SCHEME}(?P<key>[A-Za-z0-9_-]{{1,64}})\)"
)


class Image(Struct, frozen=True):
    """Where one reader fetches a picture."""

    address: str
    width: int
    height: int


def keys_in(text: str, *, secrets: bool) -> list[str]:
    """The pictures in the parts of the text that a reader may see, each once."""
    if SCHEME not in text:
        return []
    runs = passages.read(text, secrets=secrets)
    return list(dict.fromkeys(match["key"] for run in runs for match in FIGURE.finditer(run.text)))


def fit_caption(words: str) -> str:
    """The words as they can stand in a picture's markup. A passage's mark would cut it in two."""
    line = " ".join(words.translate(str.maketrans("[]", "()")).split())
    return "" if passages.has_marks(line) else line


def as_captions(text: str) -> str:
    """The text with each picture replaced by its caption."""
    return FIGURE.sub(r"\g<caption>", text) if SCHEME in text else text


def disarmed(text: str) -> str:
    """The text written so that it makes no picture, even with other text beside it."""
    return text.replace(f"({SCHEME}", "(picture ")
