"""The panel in the middle of the screen: slips face down and face up, then the dice and their results."""

from collections import defaultdict
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Piece
from campaigns.engine.result_cards import Standing
from campaigns.engine.words import listed, names_by_value, roll_call, unlabelled
from campaigns.table import registry
from campaigns.table.current_stage import CurrentStage
from campaigns.table.panels.results import DrawnResult, drawn_results
from campaigns.table.panels.scene import running
from campaigns.table.plugins import ResultsLayout
from campaigns.table.records import Slip
from campaigns.table.state import THE_SCREEN, TableState, round_key
from campaigns.table.telling import told_events


class Card(Struct, frozen=True):
    """One slip, or a mob's, as it lies on the table."""

    id: str
    name: str
    state: str  # "empty", "down" or "up"
    note: str
    written: tuple[tuple[str, str], ...]  # who and what, once it is face up


class Row(Struct, frozen=True):
    """The cards of one stage."""

    id: str
    stage: str
    cards: list[Card]
    turned: bool  # the slips have been turned over together
    standing: Standing | None = None  # of dice that were rolled while the slips were still down


class Result(Struct, frozen=True):
    """What one tap of the Warden's resolved."""

    id: str
    drawn: list[DrawnResult]
    status: str  # its closing's


class Revealed(Struct, frozen=True):
    rows: list[Row]  # the latest stage first
    results: list[Result]  # the latest first
    waiting: str
    layout: tuple[str, object] | None = None  # a procedure's own template and view, in place of `results`


def revealed(state: TableState, viewer: Viewer) -> Revealed | None:
    if (current := running(state)) is None:
        return None
    rows = [_with_first_dice(current, row, viewer) for row in state.once(_rows)]
    shared = None if viewer.is_warden else state.once(_shared_results)
    results = _results(state, current, viewer) if shared is None else shared
    waiting = _waiting_text(state, current, viewer)
    if layout := registry.by_key(ResultsLayout).get(current.procedure.key):
        return Revealed(rows, [], waiting, (layout.template, layout.arrange(results)))
    return Revealed(rows, results, waiting)


def _shared_results(state: TableState) -> list[Result] | None:
    """The one list of results that serves every player, or None if a line is for only some of them."""
    current = running(state)
    assert current
    closings = [*state.resolved(current), *current.record.pending]
    if any(event.audience.characters for closing in closings for event in closing.events):
        return None
    return _results(state, current, THE_SCREEN)


def _results(state: TableState, current: CurrentStage, viewer: Viewer) -> list[Result]:
    opener = state.opening(current)
    shown = ("telling", "review") if viewer.is_warden else ("telling",)
    unfinished = [closing for closing in current.record.closings if closing.status in shown]
    results: list[Result] = []
    # A mob that acted on one tap is one result.
    for _, tap in groupby(
        [*opener, *current.record.done, *unfinished],
        lambda closing: (closing.stage, closing.at, closing.status),
    ):
        closings = list(tap)
        first = closings[0]
        events = [
            event for closing in closings for event in told_events(closing) if viewer.hears(event.audience)
        ]
        # The heading above this panel already gives the round's number.
        if first.status == "telling" or any(event.tone != "heading" for event in events):
            id = f"{current.round_key}-{first.stage}-{len(results)}"
            if first in opener:
                id = f"{current.round_key}-opening"
            elif first in unfinished and current.stage.opens_round and not first.prompt:
                # It keeps this id once its round has begun, so that its beats are not told twice.
                id = f"{round_key(current.play.scene, back=-1)}-opening"
            results.insert(0, Result(id, drawn_results(events), first.status))
    return results


def _rows(state: TableState) -> list[Row]:
    current = running(state)
    assert current
    record, prefix = current.record, f"{current.round_key}-{current.record.attempt}"
    resolved = [closing.stage for closing in record.done if not closing.prompt]
    rows = []
    for stage in dict.fromkeys([current.stage.key, *reversed(resolved)]):
        piles: dict[str, list[tuple[str, Slip | None]]] = defaultdict(list)
        first_keys: dict[str, str] = {}
        for key, name, group, slip in _slips_of_stage(state, current, stage):
            piles[pile_key := f"group {group}" if group else key].append((name, slip))
            first_keys.setdefault(pile_key, key)
        # A card is not named for its group, which for a lone foe is shown nowhere else.
        cards = [
            card_of(f"{prefix}-{stage}-{first_keys[key]}", key.removeprefix("group "), pile)
            for key, pile in piles.items()
        ]
        if cards:
            turned = stage in record.locked and any(card.written for card in cards)
            rows.append(Row(f"{prefix}-{stage}", stage, cards, turned))
    return rows


def _slips_of_stage(
    state: TableState, current: CurrentStage, stage: str
) -> list[tuple[str, str, str, Slip | None]]:
    """Each slip's key, name and group, and the slip if it is down.

    They are in roster order, so the order in which they arrived does not show.
    """
    if stage == current.stage.key:
        prompts = [
            prompt
            for prompt in current.stage.prompts
            if not prompt.at_once
            and (current.slip(prompt) or (prompt.awaited and not current.record.pending))
        ]
        return [(prompt.key, prompt.name, prompt.group, current.slip(prompt)) for prompt in prompts]
    place = {piece.id: number for number, piece in enumerate(state.board)}
    hidden = {creature.id for creature in state.board.all(Creature) if creature.hidden}
    slips = [
        (key, slip)
        for key, slip in current.record.slips.items()
        if slip.stage == stage and not slip.at_once and slip.who not in hidden
    ]
    slips.sort(key=lambda pair: (place.get(pair[1].who, len(place)), pair[0]))
    return [(key, slip.name, slip.group, slip) for key, slip in slips]


def card_of(id: str, group: str, pile: list[tuple[str, Slip | None]]) -> Card:
    """The card for one writer or a mob. The pile has each one's name, and their slip if it is down."""
    slips = [slip for _, slip in pile if slip]
    # A mob that the card is named for is told apart by its numbers alone.
    kind = f"{group} " if all(unlabelled(name) == group for name, _ in pile) else ""
    written = tuple(
        ("" if len(names) == len(pile) else roll_call(names).removeprefix(kind), text)
        for text, names in names_by_value((slip.name, slip.text) for slip in slips if slip.face_up).items()
    )
    state = "down" if slips else "empty"
    if written:
        state = "up"
    if len(pile) == 1 and slips and slips[0].by_stand_in:
        return Card(id, slips[0].name, state, "", written)
    if len(pile) > 1:
        return Card(id, f"{group} ×{len(pile)}", state, _count(len(slips), len(pile)), written)
    return Card(
        id, pile[0][0], state, "entered by the Warden" if slips and slips[0].for_player else "", written
    )


def _count(down: int, wanted: int) -> str:
    return f"{down} of {wanted}" if 0 < down < wanted else ""


def _with_first_dice(current: CurrentStage, row: Row, viewer: Viewer) -> Row:
    """The row with its dice as this viewer may see them, if they come before its slips."""
    record = current.record
    faces = {
        die.who: record.faces[die.key]
        for closing in record.closings
        if closing.dice_first and closing.stage == row.stage and closing.status in ("telling", "done")
        for die in closing.dice
    }
    return replace(row, standing=current.procedure.standing(current.play, faces, viewer)) if faces else row


def _name(state: TableState, who: str) -> str:
    piece = state.board.find(who, Piece)
    return piece.name if piece else f"the {who}"


def _waiting_text(state: TableState, current: CurrentStage, viewer: Viewer) -> str:
    if rollers := current.rollers:
        return f"Waiting for dice from {listed(_name(state, who) for who in rollers)}."
    if blanks := current.record.blanks:
        party = {character.id: character.name for character in characters(state.board)}
        owing = dict.fromkeys(party.get(blank.who, "the Warden") for blank in blanks)
        return f"Waiting for a missing number from {listed(owing)}."
    in_review = current.record.has_closing("review")
    return "The Warden is looking over the results." if in_review and not viewer.is_warden else ""
