"""A speed-dice round's results, laid out along the count track."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.result_cards import ResultCard, Throw
from campaigns.engine.words import roll_call, unlabelled
from campaigns.table.panels.results import DrawnResult
from campaigns.table.panels.revealed import Result
from combat.rules.old_school.skirmish import fitting_a_line
from combat.rules.speed_dice.orders import COUNT_HEADING, SPEEDS

A_MOB = 3  # like attacks on one count, which then share a card
MOST_DICE = 8


class ToldCount(Struct, frozen=True):
    id: str
    number: str  # blank for whatever is said before the first count
    status: str
    drawn: list[DrawnResult]


class ToldCounts(Struct, frozen=True):
    counts: list[ToldCount]
    speeds: list[DrawnResult]  # their sums, since the track draws their dice


def told_counts(results: Sequence[Result]) -> ToldCounts:
    """The results, which come latest first, in the order of the count."""
    counts, speeds = list[ToldCount](), list[DrawnResult]()
    for result in reversed(results):
        counts.append(ToldCount(result.id, "", result.status, []))
        for drawn in result.drawn:
            line = drawn.lines[0]
            if line.kind == SPEEDS and result.status == "done":
                speeds.append(drawn)
            elif line.tone != "heading":
                counts[-1].drawn.append(drawn)
            elif (number := line.text.removeprefix(COUNT_HEADING)).isdecimal():
                counts.append(ToldCount(f"{result.id}-on-{number}", number, result.status, []))
    return ToldCounts([replace(count, drawn=_by_mob(count.drawn)) for count in counts if count.drawn], speeds)


def _by_mob(results: Iterable[DrawnResult]) -> list[DrawnResult]:
    """Merges like attacks, but never across a moment, where one beat ends and the next begins."""
    merged = []
    for _, run in groupby(results, lambda result: bool(result.card and result.card.moment)):
        placed = list(enumerate(run))
        mobs: dict[Hashable, list[tuple[int, DrawnResult]]] = {}
        for place, result in placed:
            mobs.setdefault(_likeness(result.card) or place, []).append((place, result))
        left = dict(placed)
        for mob in mobs.values():
            if len(mob) >= A_MOB:
                left[mob[-1][0]] = _as_one([left.pop(place) for place, _ in mob])
        merged += [left[place] for place in sorted(left)]
    return merged


def _likeness(card: ResultCard | None) -> tuple[str, ...] | None:
    """Hits are alike only on one target, whose phone leads with them. A spell has no d20 of this kind."""
    if card is None or card.note or card.outcome not in ("Hit", "Miss") or card.throws[0].label:
        return None
    if (kind := unlabelled(card.who)) == card.who:
        return None
    return kind, card.does, card.outcome, card.whom if card.outcome == "Hit" else ""


def _as_one(mob: Sequence[DrawnResult]) -> DrawnResult:
    """Misses show their d20s, and hits their damage."""
    cards = [result.card for result in mob if result.card]
    throws = [card.throws[-1] for card in cards]
    faces = tuple(face for throw in throws for face in throw.faces if not face.dropped)[: MOST_DICE + 1]
    if cards[0].outcome == "Hit":
        throw = Throw(label="Damage", faces=faces, total=sum(throw.value for throw in throws))
    else:
        throw = Throw(faces=faces[:MOST_DICE])
    card = replace(
        cards[-1],
        who=roll_call(dict.fromkeys(card.who for card in cards)),
        whom=fitting_a_line(list(dict.fromkeys(card.whom for card in cards))),
        about=tuple(dict.fromkeys(id for card in cards for id in card.about)),
        throws=(throw,),
        outcome=f"{cards[0].outcome} ×{len(cards)}",
    )
    return replace(mob[-1], card=card, lines=tuple(line for result in mob for line in result.lines))
