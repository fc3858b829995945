"""A demo for a Warden with no group: stand-ins, a phone on the console, and a fight under way."""

from django import forms

from campaigns.engine.creatures import characters
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.site.plugins import Demo
from campaigns.table import registry, seating, stand_ins
from campaigns.table.actions.revealing import press
from campaigns.table.actions.scenes import start_prepared
from campaigns.table.actions.sealing import put_down
from campaigns.table.actions.stand_in_moves import choose
from campaigns.table.state import THE_WARDEN, TableState

_MOST_STAGES = 2  # before the players are asked: getting ready, and the foes' declarations


def demo_of(state: TableState) -> Demo | None:
    return next((demo for demo in registry.every(Demo) if demo.name == state.campaign.name), None)


def offer(state: TableState, viewer: Viewer) -> object:
    """Shown between the scenes of a demo at which nobody sits."""
    is_quiet = not (state.board.scene or state.table.stand_ins or state.seats)
    return True if is_quiet and demo_of(state) else None


@registry.command("try_alone", forms.Form)
def try_alone(state: TableState, viewer: Viewer, form: forms.Form) -> None:
    set_up(state)


def set_up(state: TableState) -> None:
    if not (party := [character for character in characters(state.board) if character.standing]):
        raise Refused("Nobody in the party can fight. Add a character first.")
    seating.open_console_phone(state, party[0])
    stand_ins.hand_over(state, party[1:])
    demo = demo_of(state)
    plan = state.campaign.plans.filter(name=demo.first_fight).first() if demo else None
    if plan and not state.board.scene:
        start_prepared(state, plan)
        _play_until_the_players_are_asked(state)


def _play_until_the_players_are_asked(state: TableState) -> None:
    """The foes' first slips are put down as the Warden's own, who can read and change them."""
    for stages_left in range(_MOST_STAGES, -1, -1):
        current = state.current_stage()
        for prompt in current.stage.prompts:
            if prompt.awaited and not prompt.holders and (given := choose(current, prompt)):
                put_down(state, current, THE_WARDEN, prompt, given, 0)
        if not stages_left or any(prompt.holders for prompt in current.stage.prompts):
            return
        press(state, current, current.stage.buttons[0])
