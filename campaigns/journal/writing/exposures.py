"""Passages of a report that readers would get, though what they came from is now secret.

A picture that the table has not seen is one too.
"""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from campaigns.journal.writing import figures, passages
from campaigns.journal.writing.links import PageIndex, fold, links_in
from campaigns.journal.writing.names import KnownNames
from campaigns.journal.writing.parts import BREAK, Part
from campaigns.journal.writing.sources import Sentence, Source, stems

# What a part's key adds to that of the note or thread behind it.
_KEY_SUFFIX = re.compile(r" (arrival|secret|True|False)$")


class Secret(Struct, frozen=True):
    key: str
    words: str
    is_page: bool = False
    picture: str = ""  # its key, if the secret is a picture


class Exposure(Struct, frozen=True):
    """A public stretch of a report that came from these secrets."""

    start: int
    text: str
    secrets: tuple[Secret, ...]

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def picture(self) -> str:
        """The key of the picture that it is, if that is a secret."""
        return next((secret.picture for secret in self.secrets if secret.picture), "")

    @property
    def key(self) -> str:
        """Identifies it in a form.

        It hashes the words and the secrets, so a tick does not carry over to others.
        """
        return sha256(repr(self).encode()).hexdigest()[:16]


def find(
    text: str,
    sentences: Sequence[Sentence],
    parts: Sequence[Part],
    is_secret_page: Callable[[str], bool],
    unseen_pictures: Container[str] = (),
    names: KnownNames | None = None,
) -> list[Exposure]:
    """The exposures in `text`.

    `sentences` are its sentences, and `parts` are the draft as it would be now. With `names`, a page is
    also found where it has no brackets, or goes by a first name.
    """
    # A section's heading is its own key, and tells nothing.
    secret_parts = {
        _KEY_SUFFIX.sub("", part.key): _whole(part, parts)
        for part in parts
        if passages.private(part.text) not in ("", passages.for_warden(f"## {part.key}"))
    }
    found: list[Exposure] = []
    for sentence in sentences:
        if sentence.secret:
            continue
        told = dict.fromkeys(
            (
                *_secret_sources(sentence, secret_parts),
                *_secret_pages(sentence, is_secret_page, names),
                *_secret_picture(sentence, unseen_pictures),
            )
        )
        if not (secrets := tuple(secret for secret in told if secret.key not in sentence.allowed)):
            continue
        start = sentence.start
        if found and found[-1].secrets == secrets and text[found[-1].end : start] in (" ", "\n"):
            start = found.pop().start
        found.append(Exposure(start, text[start : sentence.end], secrets))
    return found


def _whole(part: Part, parts: Sequence[Part]) -> Part:
    """A note's Warden's passage together with the rest of the note, which is a part of its own."""
    key = part.key.removesuffix(" secret")
    rest = [other.text for other in parts if other.key == key] if key != part.key else []
    return replace(part, text=BREAK.join([*rest, part.text]))


def _secret_sources(sentence: Sentence, secret_parts: Mapping[str, Part]) -> Iterator[Secret]:
    for source in sentence.sources:
        key = _KEY_SUFFIX.sub("", source.key)
        if (part := secret_parts.get(key)) and _is_hidden(source, part):
            yield Secret(key, passages.seen(passages.private(part.text), secrets=True))


def _is_hidden(source: Source, part: Part) -> bool:
    """Whether the source's words are in the part's secret passages, since a note can be partly public."""
    public = passages.public(part.text)
    hidden = stems(passages.seen(part.text, secrets=True)) - stems(public)
    return not public or bool(stems(source.text) & hidden)


def _secret_pages(
    sentence: Sentence, is_secret_page: Callable[[str], bool], known: KnownNames | None
) -> list[Secret]:
    """The secret pages that the sentence names.

    A link that shows other words names nothing, and one in a spoiler is meant to be found.
    """
    if sentence.folded:
        return []
    linked = links_in(sentence.text)
    drafted = [link for source in sentence.sources for link in links_in(source.text)]
    unlinked = [link for link in drafted if fold(link.name) in fold(sentence.text)]
    names = {fold(link.name): link.name for link in (*unlinked, *linked) if not link.label}
    for found in known.found_in(PageIndex().unlinked(sentence.text)) if known else ():
        if page := found.name.page:
            names.setdefault(fold(page.name), page.name)
    return [Secret(f"page {key}", name, is_page=True) for key, name in names.items() if is_secret_page(name)]


def _secret_picture(sentence: Sentence, unseen: Container[str]) -> Iterator[Secret]:
    if (figure := figures.FIGURE.fullmatch(sentence.text)) and figure["key"] in unseen:
        yield Secret(f"picture {figure['key']}", "", picture=figure["key"])


def hide(text: str, exposures: Sequence[Exposure]) -> str:
    """The text with each exposure made a passage for the Warden."""
    for exposure in reversed(exposures):
        pieces = (
            text[: exposure.start].rstrip(),
            passages.for_warden(exposure.text),
            text[exposure.end :].lstrip(),
        )
        text = BREAK.join(filter(None, pieces))
    return text


def allow(sentences: Sequence[Sentence], exposures: Sequence[Exposure]) -> list[Sentence]:
    """Marks the exposures as allowed. The Warden is then not asked again about the same words and secrets."""

    def keys(sentence: Sentence) -> Iterator[str]:
        for exposure in exposures:
            if exposure.start <= sentence.start < exposure.end:
                yield from (secret.key for secret in exposure.secrets)

    return [replace(sentence, allowed=(*sentence.allowed, *keys(sentence))) for sentence in sentences]
