"""Brings an edited report up to date with its record, keeping what the Warden wrote, changed or cut."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.journal.writing import figures, passages
from campaigns.journal.writing.links import PageIndex
from campaigns.journal.writing.parts import BREAK, LINE, Part, assemble

Span = tuple[int, int]


class Redraft(Struct, frozen=True):
    text: str
    changes: int = 0
    # Parts whose facts changed or went, but which the Warden has reworded: as they were, and as they are.
    left: tuple[tuple[str, str], ...] = ()


def redraft(text: str, old: Sequence[Part], new: Sequence[Part]) -> Redraft:
    """Applies the difference between two drafts to `text`, which began as the `old` one."""
    old = _rekeyed(old, new)
    was, now = ({part.key: part.text for part in parts} for parts in (old, new))
    stale = [(words, now.get(key, "")) for key, words in was.items() if now.get(key) != words]
    added = [index for index, part in enumerate(new) if part.key not in was]
    if text.strip() in ("", assemble(old)):
        return Redraft(assemble(new), len(stale) + len(added) if text.strip() else len(new))
    left, changes = [], len(added)
    for before, after in stale:
        if span := _untouched(text, before):
            text = _replace(text, span, after)
            changes += 1
        elif _bare(before) != _bare(after):
            left.append((before, after))
    for index in added:
        text = _insert(text, new, index)
    return Redraft(text, changes, tuple(left))


def _bare(text: str) -> tuple[list[str], list[str]]:
    """The open words and the secret ones. A new link or capital is no reason to trouble the Warden."""
    public, private = (PageIndex().unlinked(part(text)) for part in (passages.public, passages.private))
    return re.findall(r"\w+", public.casefold()), re.findall(r"\w+", private.casefold())


def _rekeyed(old: Sequence[Part], new: Sequence[Part]) -> list[Part]:
    """Gives an old part the key of a new part with the same words, so that it counts as unchanged.

    Keys hold times, which moving to PostgreSQL rounds.
    """
    old_keys, new_keys = ({part.key for part in parts} for parts in (old, new))
    moved = {part.text: part.key for part in new if part.key not in old_keys}
    return [
        part if part.key in new_keys else replace(part, key=moved.pop(part.text, part.key)) for part in old
    ]


def _untouched(text: str, words: str) -> Span | None:
    """Where these words are in the text, if they occur once, whole, and not inside a longer sentence."""
    start = text.find(words)
    end = start + len(words)
    if start < 0 or text.find(words, end) >= 0:
        return None
    opens = re.search(r"(\A|\n|[.!?…][\"”’)*_]* +)\Z", text[max(0, start - 12) : start])
    closes = re.match(r" *(\n|\Z)" if words.startswith(("#", "-", ">")) else r"\s|\Z", text[end : end + 12])
    return (start, end) if opens and closes else None


def _replace(text: str, span: Span, words: str) -> str:
    before, after = text[: span[0]], text[span[1] :]
    if "\n" in words:
        return BREAK.join(piece for piece in (before.rstrip(), words, after.lstrip()) if piece)
    if words:
        return before + words + after
    gaps = before[len(before.rstrip()) :], after[: len(after) - len(after.lstrip())]
    gap = max(gaps, key=lambda gap: gap.count("\n")) if before.strip() and after.strip() else ""
    return before.rstrip() + gap + after.lstrip()


def _paragraph_of(text: str, part: Part) -> Span | None:
    """The paragraph that holds a part, or most of its words if it has been reworded."""
    spans = passages.paragraphs(text)
    if exact := _untouched(text, part.text):
        return next((span for span in spans if span[0] <= exact[0] < span[1]), None)
    words = _words(part.text)
    best = max(spans, key=lambda span: len(words & _words(text[span[0] : span[1]])))
    return best if len(words & _words(text[best[0] : best[1]])) >= max(3, len(words) * 0.6) else None


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", figures.as_captions(text).casefold()))


def _insert(text: str, parts: Sequence[Part], index: int) -> str:
    """Inserts a new part after the nearest earlier one that can be found, never inside a Warden's passage."""
    part = parts[index]
    for earlier in reversed(parts[:index]):
        if not (span := _paragraph_of(text, earlier)):
            continue
        exact = _untouched(text, earlier.text)
        plain = not passages.has_marks(text[span[0] : span[1]])
        if exact and plain and part.glue != BREAK and earlier is parts[index - 1]:
            return text[: exact[1]] + part.glue + part.text + text[exact[1] :]
        glue = LINE if plain and part.glue == LINE and earlier.text.startswith("- ") else BREAK
        return text[: span[1]].rstrip() + glue + part.text + text[span[1] :]
    for later in parts[index + 1 :]:
        if span := _paragraph_of(text, later):
            return text[: span[0]] + part.text + BREAK + text[span[0] :]
    return text.rstrip() + BREAK + part.text
