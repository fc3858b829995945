"""Rolls that have been called for, and the dialog that calls for one."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import Viewer
from campaigns.games.calls import Call, call_needs, call_odds, skill_choices
from campaigns.table.actions.calling import field_of
from campaigns.table.panels.rolls import NumberInput, blank_input, die_input
from campaigns.table.state import TableState


class CallView(Struct, frozen=True):
    id: str
    name: str
    title: str
    reason: str
    odds: str
    skills: list[tuple[int, str]]  # each bonus once, with the skills that give it
    dice: list[NumberInput]
    blanks: list[NumberInput]
    by_hand: bool


def calls(state: TableState, viewer: Viewer) -> list[CallView] | None:
    return [
        _call_view(state, call, creature)
        for call in state.board.all(Call)
        if (viewer.is_warden or viewer.plays(call.who)) and (creature := state.board.find(call.who, Creature))
    ] or None


def _call_view(state: TableState, call: Call, creature: Creature) -> CallView:
    needs = call_needs(state.board, call, state.campaign.rules)
    return CallView(
        call.id,
        creature.name,
        call.name + call.edge.mark,
        call.reason,
        call_odds(call, creature),
        skill_choices(call, creature),
        [replace(die_input(state, die), key=field_of(call, die.key)) for die in needs.dice],
        [replace(blank_input(state, blank), key=field_of(call, blank.key)) for blank in needs.blanks],
        creature.id in state.table.real_dice,
    )


def call_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    standing = [creature for creature in state.board.all(Creature) if creature.standing]
    return {
        "party": [
            (creature.id, creature.name, creature.is_character)
            for creature in standing
            if creature.side is Side.PARTY
        ],
        "foes": [(creature.id, creature.name, False) for creature in standing if creature.side is Side.FOES],
        "checks": dict(state.system.checks),
        "modified": bool(state.system.check_die),
    }
