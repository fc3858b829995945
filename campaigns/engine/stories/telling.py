"""Choosing the moments of a scene that mattered, and joining them into sentences."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby

from msgspec import Struct

from campaigns.engine.result_cards import Mood
from campaigns.engine.stories.deeds import Deed, Verb
from campaigns.engine.wordings import Wordings
from campaigns.engine.words import capitalized, number_word

VITAL = 60  # a highlight of this weight is told even of a short scene
NOTABLE = 40  # and one of this, if the scene has a round to spare for it
SLIGHT = 15  # and one of this, if there is little else
REPEAT = 12  # what a highlight loses for each weightier one on its topic
FEWEST_HIGHLIGHTS, MOST_HIGHLIGHTS = 2, 9
LONGEST_PAIR = 120

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


@dataclass(frozen=True)
class Account:
    """A scene's public deeds in order, as far as one session took it."""

    deeds: Sequence[Deed]
    since: int = 0  # those before this were told in an earlier report
    seed: str = ""  # picks between wordings, so that the same scene is always told alike
    breaks: Sequence[int] = ()  # a note comes before each of these deeds, so no sentence runs across them
    earlier: int = 0  # how many scenes the campaign had before, so that neighbours open differently

    @cached_property
    def rounds(self) -> list[int]:
        """The round of each deed."""
        opened = (deed.number if deed.verb == "round" else 0 for deed in self.deeds)
        return list(accumulate(opened, max))

    @cached_property
    def end(self) -> int | None:
        """The place of the deed that ends the scene, unless it is still running."""
        return next((at for at, deed in enumerate(self.deeds) if deed.verb == "end"), None)


class Sentence(Struct, frozen=True):
    at: int  # the place of the deed that it tells of
    text: str


@dataclass(frozen=True)
class Highlight:
    """A moment that might be told."""

    at: int
    weight: int
    topic: str
    # Gives a clause with no capital or full stop. It is called only once chosen, and in the story's order.
    say: Callable[[], str]
    mood: Mood = ""
    start: int | None = None  # where it began, if it sums up several deeds
    is_timeless: bool = False  # it looks back over the scene, so no round is named for it


def sentence(at: int, clause: str) -> Sentence:
    ended = clause.endswith((".", "!”", "?”", ".”"))
    return Sentence(at, capitalized(clause) + ("" if ended else "."))


def rounds_in_words(number: int) -> str:
    return "a single round" if number == 1 else f"{number_word(number)} rounds"


def how_long(scene: str, rounds: int, pick: Wordings) -> str:
    if not rounds:
        return ""
    quick = f"it was over in {rounds_in_words(rounds)}" if rounds < 4 else ""
    return pick("over", quick, f"{scene} lasted {rounds_in_words(rounds)}")


def chosen(account: Account, highlights: Iterable[Highlight]) -> list[Highlight]:
    """The weightiest of this session's highlights, in order. A longer scene gets more, up to a limit."""
    fresh = [highlight for highlight in highlights if highlight.at >= account.since]
    seen, weighed = Counter[str](), []
    for highlight in sorted(fresh, key=lambda highlight: -highlight.weight):
        weighed.append((highlight.weight - REPEAT * seen[highlight.topic], highlight))
        seen[highlight.topic] += 1
    usual = 2 + len({account.rounds[highlight.at] for highlight in fresh})
    best = sorted(weighed, key=lambda pair: -pair[0])[:MOST_HIGHLIGHTS]
    bars = [SLIGHT] * FEWEST_HIGHLIGHTS + [NOTABLE] * (usual - FEWEST_HIGHLIGHTS) + [VITAL] * MOST_HIGHLIGHTS
    kept = (highlight for (weight, highlight), bar in zip(best, bars, strict=False) if weight >= bar)
    return sorted(kept, key=lambda highlight: highlight.at)


def joined(account: Account, highlights: Sequence[Highlight], pick: Wordings) -> list[Sentence]:
    """The highlights as sentences. Two short ones of one round share a sentence, and some say when."""
    clauses: list[tuple[int, str]] = []
    before: Highlight | None = None
    open_clause, dated = "", False
    for highlight in highlights:
        clause, now = highlight.say(), account.rounds[highlight.at]
        start = highlight.at if highlight.start is None else highlight.start
        sums_up = highlight.is_timeless or account.rounds[start] != now
        gap = now - account.rounds[before.at] if before else 0
        is_unbroken = before and not any(before.at < at <= highlight.at for at in account.breaks)
        if before and is_unbroken and not gap and not sums_up and _can_pair(open_clause, clause):
            turns = {before.mood, highlight.mood} == {"good", "bad"}
            at, first = clauses.pop()
            clauses.append((at, f"{first}, {'but' if turns else 'and'} {clause}"))
            open_clause = ""
        else:
            if sums_up:
                overlap = "in the end, " if clause.startswith("all ") else "meanwhile, "
                lead = overlap if before and start < before.at and not dated else ""
            else:
                lead = _when(account, now, gap, pick) if gap and not dated else ""
            clauses.append((highlight.at, lead + clause))
            open_clause, dated = "" if sums_up else clause, bool(lead)
        before = highlight
    return [sentence(at, clause) for at, clause in clauses]


def _can_pair(first: str, second: str) -> bool:
    """Whether both are short and simple, with their own subjects and verbs, and one shared name at most."""
    if (
        not first
        or len(first + second) > LONGEST_PAIR
        or re.search(r"[,:;]| and | but ", f"{first} {second}")
    ):
        return False
    subjects = {re.sub(r"^(the|an?) |'s\b", "", clause).partition(" ")[0] for clause in (first, second)}
    names = [set(re.findall(r"(?:[A-Z][\w.-]* ?)*[A-Z][\w-]*", clause)) for clause in (first, second)]
    echo = any(verb in first and verb in second for verb in (" down", " fell", " wounded", " hit"))
    return len(subjects) == 2 and not echo and len(names[0] & names[1]) < 2


def _when(account: Account, round: int, gap: int, pick: Wordings) -> str:
    later = "a round later, " if gap == 1 else f"{number_word(gap)} rounds later, "
    dated = f"in the {_ORDINALS[round - 1]} round, " if 0 < round <= len(_ORDINALS) else ""
    if account.end is not None and round == account.deeds[account.end].number:
        dated = "in the last round, "
    return pick("when", dated, "then " if gap == 1 else "later, ", later)


def runs(
    account: Account, verb: Verb, key: Callable[[Deed], object] = lambda deed: None
) -> Iterator[tuple[int, list[Deed]]]:
    """Each unbroken run of deeds with this verb and one key, and the place of its first."""

    def run_of(placed: tuple[int, Deed]) -> object:
        at, deed = placed
        return deed.verb == verb and (at < account.since, key(deed))

    for is_run, placed in groupby(enumerate(account.deeds), run_of):
        if is_run:
            places, alike = zip(*placed, strict=True)
            yield places[0], list(alike)
