"""Passages for the Warden only, and passages folded away as spoilers.

They are cut out before any Markdown is parsed, so that no quirk of a list or a code block can let one out.
A typing mistake errs towards secrecy: a passage that is misspelt or never closed is the Warden's.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

_SECRET_WORD = r"(?:wardens?|gm|dm|secret)\b"
_COLON = "[:;：]"  # and what a slipped Shift or another keyboard makes of it
_MARK = re.compile(
    rf"""^[ \t]*:{{3,}}[ \t]*spoilers?\b[ \t]*+(?P<title>(?:(?!:::).)*)$
    | :{{3,}}+[ \t]*(?P<spoiler>spoilers?)\b
    | (?:^[ \t]*:{{3,}}+[ \t]*[{{\[(.]*|:{{3,}}+(?:[ \t]+(?={_SECRET_WORD}))?)(?P<secret>[^\W\d]\w*[}}\])]?)
    | :{{3,}}
    | (?<!\\)(?P<misspelt>
        {_COLON}(?:[ ]?(?!:::){_COLON}){{1,5}}[^\S\n]*{_SECRET_WORD}
        | (?<![\w:]){_COLON}{_SECRET_WORD}
        | (?<![\w:])::[^\W\d]\w*
    )
    | (?<!\S)(?P<misspelt_end>{_COLON}{{2,}}+)(?!\S)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_MAY_BE_MARKED = re.compile(_COLON)  # far quicker, and a search reads every note


class Fold(Struct, frozen=True):
    """A spoiler, which is shown folded away under its title."""

    at: int  # tells two spoilers with one title apart
    title: str


class Run(Struct, frozen=True):
    """A stretch of text between marks."""

    text: str
    secret: bool = False
    fold: Fold | None = None


def _marks(text: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each mark, and whether it opens a passage. An end with nothing to end was meant as an opening."""
    misspelt: list[bool] = []  # of each open passage; only those can be ended by a misspelt mark
    for mark in _MARK.finditer(text) if _MAY_BE_MARKED.search(text) else ():
        if mark["misspelt_end"] and not (misspelt and misspelt[-1]):
            continue
        opens = not misspelt or mark.lastgroup not in (None, "misspelt_end")
        if opens:
            misspelt.append(bool(mark["misspelt"]))
        else:
            misspelt.pop()
        yield mark, opens


def has_marks(text: str) -> bool:
    return any(_marks(text))


def located_runs(text: str) -> Iterator[tuple[int, Run]]:
    """The stretches between marks, each with where it starts."""
    inside = [Run("")]
    start = 0
    for mark, opens in _marks(text):
        here = inside[-1]
        yield start, Run(text[start : mark.start()], here.secret, here.fold)
        start = mark.end()
        if not opens:
            inside.pop()
        elif mark.lastgroup in ("spoiler", "title"):
            fold = Fold(start, (mark["title"] or "").strip())
            inside.append(here if here.secret or here.fold else Run("", False, fold))
        else:
            inside.append(Run("", True, here.fold))
    yield start, Run(text[start:], inside[-1].secret, inside[-1].fold)


def runs(text: str) -> Iterator[Run]:
    return (run for _, run in located_runs(text.replace("\r\n", "\n").replace("\r", "\n")))


def read(text: str, *, secrets: bool) -> list[Run]:
    """The passages that a reader may see. Where one is left out, nothing shows that it was there."""
    kept = (run for run in runs(text) if secrets or not run.secret)
    joined = [
        Run(_close_up(run.text for run in group), secret, fold)
        for (secret, fold), group in groupby(kept, lambda run: (run.secret, run.fold))
    ]
    return [run for run in joined if run.text]


def _close_up(pieces: Iterable[str]) -> str:
    """Joins pieces that had a passage between them, with one space or one blank line."""
    parts: list[str] = []
    gap = ""
    for piece in pieces:
        gap += piece[: len(piece) - len(piece.lstrip())]
        if piece.strip():
            space = "\n\n" if "\n" in gap else " " if gap else ""
            parts += [space if parts else "", piece.strip()]
            gap = piece[len(piece.rstrip()) :]
    return "".join(parts)


def write(passages: Iterable[Run]) -> str:
    """The passages as text again, each one closed."""
    blocks = []
    for fold, group in groupby(passages, lambda run: run.fold):
        body = "\n\n".join(f":::warden\n{run.text}\n:::" if run.secret else run.text for run in group)
        blocks.append(f":::spoiler {fold.title}".strip() + f"\n{body}\n:::" if fold else body)
    return "\n\n".join(blocks)


def seen(text: str, *, secrets: bool) -> str:
    """All the words that a reader may see, for matching and not for showing."""
    return " ".join(run.text for run in read(text, secrets=secrets)) if has_marks(text) else text


def public(text: str) -> str:
    """The text without the Warden's passages."""
    return write(read(text, secrets=False))


def is_one_line(note: str) -> bool:
    """Whether what is open in a note has no line break, but for those around its passages."""
    return not any("\n" in run.text.strip() for run in runs(note) if not run.secret)


def open_runs(note: str) -> list[Run]:
    """What anyone may read of a note. A passage leaves no break in a line, and no space before a comma."""
    kept = read(note, secrets=False)
    if is_one_line(note):
        kept = [Run(" ".join(run.text.split()), fold=run.fold) for run in kept]
    if has_marks(note):
        kept = [Run(re.sub(r"(?<=\w) (?=[,.;!?](?: |$))", "", run.text), fold=run.fold) for run in kept]
    return kept


def public_note(note: str) -> str:
    return write(open_runs(note)) if has_marks(note) else note


def private(text: str) -> str:
    """Only the Warden's passages."""
    return write(Run(run.text, secret=True) for run in read(text, secrets=True) if run.secret)


def for_warden(text: str) -> str:
    """All of the text as one secret passage, which no mark inside it can end early."""
    return write([Run("\n\n".join(run.text for run in read(text, secrets=True)), secret=True)])


def paragraphs(text: str) -> list[tuple[int, int]]:
    """Where each paragraph starts and ends. A passage counts as one, whatever blank lines it holds."""
    spans, start, depth = [], 0, 0
    marks = [*_marks(text), *((gap, False) for gap in re.finditer(r"\n\s*\n", text))]
    for mark, opens in sorted(marks, key=lambda pair: pair[0].start()):
        if mark.re is _MARK:
            depth += 1 if opens else -1
        elif not depth:
            spans.append((start, mark.start()))
            start = mark.end()
    return [*spans, (start, len(text))]
