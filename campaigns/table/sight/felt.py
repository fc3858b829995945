"""The middle of the table: slips face down and face up, then the dice and what came of them."""

from collections import defaultdict
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Piece
from campaigns.engine.words import by_fact, listed, roll_call, unlabelled
from campaigns.table.live import THE_SCREEN, Live, Moment
from campaigns.table.records import Closing, Slip
from campaigns.table.sight.log import Said, said
from campaigns.table.sight.scene import running


class Card(Struct, frozen=True):
    """One slip, or a mob's."""

    id: str
    name: str
    state: str  # "empty", "down" or "up"
    note: str
    written: list[tuple[str, str]]  # who and what, once it is face up


class Row(Struct, frozen=True):
    id: str
    stage: str
    cards: list[Card]
    dice: list[tuple[str, str]]  # rolled while the slips were still down


class Result(Struct, frozen=True):
    id: str
    lines: list[Said]
    draft: bool


class Felt(Struct, frozen=True):
    rows: list[Row]  # the latest stage first
    results: list[Result]  # the latest first
    waiting: str


def felt(live: Live, viewer: Viewer) -> Felt | None:
    if (moment := running(live)) is None:
        return None
    rows = live.once(_rows)
    if viewer.is_warden:
        rows = [replace(row, dice=_first_dice(live, moment, row.stage, whole=True)) for row in rows]
    shared = None if viewer.is_warden else live.once(_shared_by_the_table)
    return Felt(
        rows, _results(live, moment, viewer) if shared is None else shared, _waiting(live, moment, viewer)
    )


def _shared_by_the_table(live: Live) -> list[Result] | None:
    """One list serves every player, unless a line is for only some of them."""
    moment = running(live)
    assert moment
    closings = live.resolved(moment)
    if any(event.audience.characters for closing in closings for event in closing.events):
        return None
    return _results(live, moment, THE_SCREEN)


def _results(live: Live, moment: Moment, viewer: Viewer) -> list[Result]:
    opener = live.opening(moment)
    drafts = [one for one in moment.record.closings if one.status == "review" and viewer.is_warden]
    results: list[Result] = []
    # A mob that acted on one tap is one result.
    for _, tap in groupby(
        [*opener, *moment.record.done, *drafts], lambda one: (one.stage, one.at, one.status)
    ):
        closings = list(tap)
        first = closings[0]
        lines = [said(event) for one in closings for event in one.events if viewer.hears(event.audience)]
        # The heading above the felt already gives the round's number.
        if any(line.tone != "heading" for line in lines):
            name = "opening" if first in opener else f"{first.stage}-{len(results)}"
            results.insert(0, Result(f"{moment.round_key}-{name}", lines, first in drafts))
    return results


def _rows(live: Live) -> list[Row]:
    moment = running(live)
    assert moment
    record, prefix = moment.record, f"{moment.round_key}-{moment.record.attempt}"
    resolved = [closing.stage for closing in record.done if not closing.prompt]
    rows = []
    for stage in dict.fromkeys([moment.stage.key, *reversed(resolved)]):
        piles: dict[str, list[tuple[str, Slip | None]]] = defaultdict(list)
        firsts: dict[str, str] = {}
        for key, name, group, slip in _places(live, moment, stage):
            piles[heap := f"group {group}" if group else key].append((name, slip))
            firsts.setdefault(heap, key)
        # A card is not named for its group, which for a lone foe is shown nowhere else.
        cards = [
            _card(f"{prefix}-{stage}-{firsts[key]}", key.removeprefix("group "), pile)
            for key, pile in piles.items()
        ]
        if cards:
            rows.append(Row(f"{prefix}-{stage}", stage, cards, _first_dice(live, moment, stage, whole=False)))
    return rows


def _places(live: Live, moment: Moment, stage: str) -> list[tuple[str, str, str, Slip | None]]:
    """In roster order, which the order of arrival cannot disturb."""
    if stage == moment.stage.key:
        prompts = [
            prompt
            for prompt in moment.stage.prompts
            if not prompt.at_once and (moment.slip(prompt) or (prompt.awaited and not moment.record.pending))
        ]
        return [(prompt.key, prompt.name, prompt.group, moment.slip(prompt)) for prompt in prompts]
    place = {piece.id: number for number, piece in enumerate(live.board)}
    hidden = {one.id for one in live.board.all(Creature) if one.hidden}
    slips = [
        (key, slip)
        for key, slip in moment.record.slips.items()
        if slip.stage == stage and not slip.at_once and slip.who not in hidden
    ]
    slips.sort(key=lambda pair: (place.get(pair[1].who, len(place)), pair[0]))
    return [(key, slip.name, slip.group, slip) for key, slip in slips]


def _card(id: str, group: str, pile: list[tuple[str, Slip | None]]) -> Card:
    slips = [slip for _, slip in pile if slip]
    # A mob that the card is named for is told apart by its numbers alone.
    kind = f"{group} " if all(unlabelled(name) == group for name, _ in pile) else ""
    written = [
        ("" if len(names) == len(pile) else roll_call(names).removeprefix(kind), text)
        for text, names in by_fact((slip.name, slip.text) for slip in slips if slip.face_up).items()
    ]
    state = "up" if written else "down" if slips else "empty"
    if len(pile) > 1:
        return Card(id, f"{group} ×{len(pile)}", state, _count(len(slips), len(pile)), written)
    return Card(
        id, pile[0][0], state, "entered by the Warden" if slips and slips[0].for_player else "", written
    )


def _count(down: int, wanted: int) -> str:
    return f"{down} of {wanted}" if 0 < down < wanted else ""


def _first_dice(live: Live, moment: Moment, stage: str, *, whole: bool) -> list[tuple[str, str]]:
    """Who rolled, and the face. Those that the table may not see are one die."""
    record = moment.record
    dice = [die for one in record.done if one.stage == stage and one.dice_first for die in one.dice]
    unseen = [] if whole else [die for die in dice if not moment.procedure.shows_die(moment.play, die)]
    faces = [(_name(live, die.who), str(record.faces[die.key])) for die in dice if die not in unseen]
    return [*faces, (roll_call(_name(live, die.who) for die in unseen), "?")] if unseen else faces


def _name(live: Live, who: str) -> str:
    piece = live.board.find(who, Piece)
    return piece.name if piece else f"the {who}"


def _waiting(live: Live, moment: Moment, viewer: Viewer) -> str:
    pending: list[Closing] = moment.record.pending
    if rollers := moment.rollers:
        return f"Waiting for dice from {listed(_name(live, who) for who in rollers)}."
    if blanks := [blank for closing in pending for blank in closing.blanks]:
        party = {one.id: one.name for one in characters(live.board)}
        owing = dict.fromkeys(party.get(blank.who, "the Warden") for blank in blanks)
        return f"Waiting for a missing number from {listed(owing)}."
    return "The Warden is looking over the results." if pending and not viewer.is_warden else ""
