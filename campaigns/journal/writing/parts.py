"""The parts that a draft is made of, and how they are put together."""

from collections.abc import Iterable

from msgspec import Struct

from campaigns.journal.writing import passages

BREAK, LINE, SPACE = "\n\n", "\n", " "


class Part(Struct, frozen=True):
    """A sentence or so of a draft. The key names what it tells of, so that a later draft can be compared."""

    key: str
    text: str
    glue: str = BREAK  # between it and the part before


def assemble(parts: Iterable[Part]) -> str:
    return "".join(part.glue + part.text for part in parts).lstrip()


def section(title: str, body: Iterable[Part]) -> list[Part]:
    """A heading and its parts, or nothing if there are none.

    A heading over nothing but secrets is secret too, or it would tell the reader that there are some.
    """
    if not (parts := list(body)):
        return []
    heading = f"## {title}"
    if not any(passages.public(part.text) for part in parts):
        heading = passages.for_warden(heading)
    return [Part(title, heading), Part(parts[0].key, parts[0].text), *parts[1:]]


def with_secrets_last(lines: Iterable[tuple[str, str, bool]], glue: str) -> list[Part]:
    """Makes parts of (key, text, secret) lines, with the secret ones last as Warden's passages."""
    return [
        Part(key, passages.for_warden(text)) if secret else Part(key, text, glue)
        for key, text, secret in sorted(lines, key=lambda line: line[2])
    ]
