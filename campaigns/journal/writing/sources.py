"""Which parts of the draft each sentence of a report came from, however it has been reworded since.

This is how publishing finds text that came from a note since made secret. A sentence is matched by its
words or, failing that, by its position. In doubt it gets a source too many.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from campaigns.journal.writing import figures, passages
from campaigns.journal.writing.parts import Part

_SENTENCE = re.compile(r"\S.*?(?:[.!?…][\"”’')*_]*(?=[ \t])|$)", re.MULTILINE)
_COMMON_WORDS = frozenset(
    re.findall(
        r"\w+",
        "the and but for with from into that this then they them their there was were are has had have "
        "his her him its she not all out who when party crew clue",
    )
)
_STEM = 5  # letters, so that "poisoned" is "poisoner"
_REWORDED = 0.5  # the share of its words that a reworded sentence keeps
_COPIED = 0.7  # the share that a copy keeps, of a sentence that is still there
_NEAR = 2  # sentences either side, where a whole stretch has been rewritten


class Source(Struct, frozen=True, array_like=True):
    key: str  # of a part
    text: str  # the sentence as it was drafted


class Sentence(Struct, frozen=True, omit_defaults=True):
    text: str
    secret: bool = False
    sources: tuple[Source, ...] = ()
    allowed: tuple[str, ...] = ()  # the keys of the secrets that the Warden has let it tell
    start: int = 0
    folded: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split(text: str) -> list[Sentence]:
    return [
        Sentence(match[0].rstrip(), run.secret, start=start + match.start(), folded=bool(run.fold))
        for start, run in passages.located_runs(text)
        for match in _sentences_in(run.text)
    ]


def _sentences_in(text: str) -> Iterator[re.Match[str]]:
    """A picture is one sentence, whatever its caption holds, so that it can be hidden whole and alone."""
    start = 0
    for figure in figures.FIGURE.finditer(text):
        yield from _SENTENCE.finditer(text, start, figure.start())
        yield figure
        start = figure.end()
    yield from _SENTENCE.finditer(text, start)


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """The stems of the text's words, leaving out those too common to tell sentences apart."""
    words = re.findall(r"\w{3,}", figures.as_captions(text).casefold())
    return frozenset(word.removesuffix("s")[:_STEM] for word in words if word not in _COMMON_WORDS)


def after_redraft(before: Sequence[Sentence], text: str, parts: Sequence[Part]) -> tuple[Sentence, ...]:
    """The sentences of `text` with their sources, after a redraft brought `parts` into those `before`."""
    drafted: dict[tuple[str, bool], list[Source]] = defaultdict(list)
    for part in parts:
        for sentence in split(part.text):
            drafted[sentence.text, sentence.secret].append(Source(part.key, sentence.text))
    kept = {sentence.text for sentence in before}

    def sources(sentence: Sentence) -> Iterable[Source]:
        if sentence.text in kept:
            return *sentence.sources, *drafted.get((sentence.text, sentence.secret), ())
        # A part with no full stop runs into the next.
        within = [
            source
            for (words, _), candidates in drafted.items()
            if words in sentence.text
            for source in candidates
        ]
        return drafted.get((sentence.text, sentence.secret)) or (*sentence.sources, *within)

    return tuple(replace(sentence, sources=_distinct(sources(sentence))) for sentence in trace(before, text))


def trace(before: Sequence[Sentence], text: str) -> tuple[Sentence, ...]:
    """The sentences of `text`, each with the sources of those `before` that it descends from."""
    now = split(text)
    same = _unchanged(before, now)
    surviving = {index for indexes in same for index in indexes}
    parents = [
        unchanged or _alike(sentence, before, surviving)
        for sentence, unchanged in zip(now, same, strict=True)
    ]
    # A copy does not take the place of a sentence that still stands.
    closest = [next((index for index in indexes if index not in surviving), None) for indexes in parents]
    reworded = {child: parent for child, parent in enumerate(closest) if parent is not None}
    for earlier, later in _changed_stretches(len(before), same):
        gone = [index for index in earlier if index not in surviving]
        changed = [child for child in later if not same[child] and figures.as_captions(now[child].text)]
        for child, parent in (
            *_replaced(before, now, gone, changed, reworded),
            *_split_off(text, now, changed, reworded),
        ):
            parents[child] = [*parents[child], parent]
    return tuple(
        replace(
            sentence,
            sources=_distinct(source for index in indexes for source in before[index].sources),
            allowed=before[unchanged[0]].allowed if unchanged else (),
        )
        for sentence, indexes, unchanged in zip(now, parents, same, strict=True)
    )


def _distinct(sources: Iterable[Source]) -> tuple[Source, ...]:
    return tuple(dict.fromkeys(sources))


def _unchanged(before: Sequence[Sentence], now: Sequence[Sentence]) -> list[list[int]]:
    """For each sentence, the earlier one with its very words, if any. Repeated words pair off in order."""
    waiting: dict[tuple[str, bool], list[int]] = defaultdict(list)
    for index, sentence in enumerate(before):
        waiting[sentence.text, sentence.secret].append(index)
    last = {(sentence.text, sentence.secret): sentence for sentence in now}
    found = []
    for sentence in now:
        words = sentence.text, sentence.secret
        twins = waiting[words] or waiting[sentence.text, not sentence.secret]
        # Where one of two alike was cut, nobody can tell which.
        found.append(twins[:] if last[words] is sentence else twins[:1])
        if len(twins) > 1:
            twins.pop(0)
    return found


def _alike(sentence: Sentence, before: Sequence[Sentence], surviving: set[int]) -> list[int]:
    """The earlier sentences that share enough of its words, the closest first."""
    words, shares = stems(sentence.text), {}
    for index, earlier in enumerate(before):
        theirs = stems(earlier.text)
        if not (shared := len(words & theirs)):
            continue
        if index in surviving:
            enough = max(2, _COPIED * len(theirs))
        else:
            enough = _REWORDED * min(len(words), len(theirs))
        if shared >= enough:
            shares[index] = shared / len(words | theirs)
    return sorted(shares, key=lambda index: -shares[index])


def _changed_stretches(count: int, same: Sequence[Sequence[int]]) -> Iterator[tuple[range, range]]:
    """What lies between unchanged sentences: the indexes before, and now."""
    order = [indexes[0] if indexes else -1 for indexes in same]
    matcher = SequenceMatcher(None, range(count), order, autojunk=False)
    for change, old_start, old_end, start, end in matcher.get_opcodes():
        if change != "equal":
            yield range(old_start, old_end), range(start, end)


def _replaced(
    before: Sequence[Sentence],
    now: Sequence[Sentence],
    gone: Sequence[int],
    changed: Sequence[int],
    reworded: Mapping[int, int],
) -> Iterator[tuple[int, int]]:
    """Pairs each sentence that has gone with the new ones near its position, as (new, old) indexes."""
    kept = {child: stems(now[child].text) & stems(before[parent].text) for child, parent in reworded.items()}
    found = {parent for child, parent in reworded.items() if len(kept[child]) > 1}
    gained = {child: len(stems(now[child].text) - kept.get(child, set())) for child in changed}
    # One new word is mere rewording, unless nothing else can account for what has gone.
    heirs = [child for child in changed if child not in reworded or gained[child] > 1]
    heirs = heirs or [child for child in changed if gained[child]]
    for position, parent in enumerate(gone):
        for child in () if parent in found else heirs:
            distance = abs((child - changed[0] + 0.5) / len(changed) - (position + 0.5) / len(gone))
            near = distance * min(len(changed), len(gone)) <= _NEAR
            # Cutting a secret and writing on is too usual to count, unless a word of it is kept.
            if (near and not before[parent].secret) or stems(now[child].text) & stems(before[parent].text):
                yield child, parent


def _split_off(
    text: str, now: Sequence[Sentence], changed: Sequence[int], reworded: Mapping[int, int]
) -> Iterator[tuple[int, int]]:
    """Pairs a new sentence with the source of a reworded one on its line, as it may be the rest of it."""
    for child in changed:
        for neighbour in () if child in reworded else range(child - _NEAR, child + _NEAR + 1):
            first, last = sorted((child, neighbour))
            beside = neighbour in reworded and neighbour in changed
            if beside and "\n" not in text[now[first].end : now[last].start]:
                yield child, reworded[neighbour]
