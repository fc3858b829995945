"""Rolls that have been called for, and the dialog that calls for one."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import Viewer
from campaigns.engine.words import names_by_value
from campaigns.games.call_odds import call_odds
from campaigns.games.calls import Call, call_needs, skill_choices
from campaigns.table.actions.calling import OTHER, field_of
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
    secrecy: str
    skilled_odds: list[tuple[int, str]]  # with each of those bonuses


def calls(state: TableState, viewer: Viewer) -> list[CallView] | None:
    return [
        _call_view(state, call, creature)
        for call in state.board.all(Call)
        if (viewer.is_warden or (call.on_phone and viewer.plays(call.who)))
        and (creature := state.board.find(call.who, Creature))
    ] or None


def _call_view(state: TableState, call: Call, creature: Creature) -> CallView:
    needs = call_needs(state.board, call, state.campaign.rules)
    skills = skill_choices(call, creature)
    return CallView(
        call.id,
        creature.name,
        call.name + call.edge.mark,
        call.reason,
        call_odds(call, creature),
        skills,
        [replace(die_input(state, die), key=field_of(call, die.key)) for die in needs.dice],
        [replace(blank_input(state, blank), key=field_of(call, blank.key)) for blank in needs.blanks],
        creature.id in state.table.real_dice,
        call.secrecy,
        [(bonus, call_odds(call, creature, bonus)) for bonus, _ in skills],
    )


def call_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    standing = [creature for creature in state.board.all(Creature) if creature.standing]
    lurking = [creature for creature in state.board.all(Creature) if creature.hidden and not creature.down]
    usual = state.system.rolls(state.system.creature(id="", name=""))
    # The Warden can call for any roll that someone has, and is told who lacks it.
    rolls = {key: roll for creature in standing for key, roll in state.system.rolls(creature).items()}
    rolls = {**usual, **{key: roll for key, roll in rolls.items() if key not in (*usual, OTHER)}}
    modifiers = names_by_value((key, roll.modifiers) for key, roll in rolls.items() if roll.modifiers)
    wise = any(creature.modifier("wisdom") for creature in standing)
    magic = names_by_value((key, roll.against_magic) for key, roll in rolls.items() if roll.is_save and wise)
    return {
        "party": [
            (creature.id, creature.name, creature.is_character)
            for creature in standing
            if creature.side is Side.PARTY
        ],
        "foes": [
            (creature.id, f"{creature.name} (hidden)" if creature.hidden else creature.name, False)
            for creature in (*standing, *lurking)
            if creature.side is Side.FOES
        ],
        "checks": [
            (key, roll.title if not roll.dice or roll.is_save else roll.label) for key, roll in rolls.items()
        ],
        "modifiers": list(modifiers.items()),
        "magic": list(magic.items()),
    }
