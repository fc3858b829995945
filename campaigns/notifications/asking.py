"""What the table is waiting for, in the words that each audience may read.

A player is told only of their own moves, and Discord only of what the table screen shows. None of this reads
what a slip says.
"""

from collections.abc import Iterator

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Blank, Die
from campaigns.engine.events import Viewer
from campaigns.engine.prompts import Prompt
from campaigns.engine.words import listed
from campaigns.games.calls import Call
from campaigns.table import awaited, slips
from campaigns.table.actions.real_dice import answers_for
from campaigns.table.current_stage import CurrentStage
from campaigns.table.panels.scene import running
from campaigns.table.plugins import Request
from campaigns.table.state import THE_SCREEN, THE_WARDEN, TableState


def of_player(state: TableState, viewer: Viewer) -> Iterator[Request]:
    yield from awaited.outside_the_scene(state, viewer)
    viewer = state.in_person(viewer)
    if current := running(state):
        if owed := [prompt for prompt in _unanswered(current) if slips.holds(viewer, prompt)]:
            names = listed(dict.fromkeys(prompt.name for prompt in owed))
            yield Request(f"move {current.token}", f"Your move: {names}.", f"Still to move: {names}.")
        wanted: list[Die | Blank] = [*current.record.wanted, *current.record.blanks]
        if any(answers_for(current, viewer, number) for number in wanted):
            text = "The table waits for your dice, or a number from your sheet."
            yield Request(f"dice {current.token}", text, text)
    for call in state.board.all(Call):
        if call.on_phone and viewer.plays(call.who) and (creature := state.board.find(call.who, Creature)):
            # Not by the call's id, which an amendment made in secret may change.
            yield Request(f"call {call.who} {call.name}", f"Roll for {creature.name}: {call.name}.")


def of_warden(state: TableState) -> Iterator[Request]:
    yield from awaited.outside_the_scene(state, THE_WARDEN)
    for task in awaited.at_table_from_warden(state):
        yield Request(task, f"{task}.")
    current = running(state)
    if current and not all(state.players_of(*prompt.holders) for prompt in _unanswered(current)):
        yield Request(f"move {current.token}", "", "Your slips are not down yet.")


def of_table(state: TableState) -> Iterator[Request]:
    yield from awaited.outside_the_scene(state, THE_SCREEN)
    if (current := running(state)) is None:
        return
    players = [prompt for prompt in _unanswered(current) if state.players_of(*prompt.holders)]
    # The screen has an empty card for each slip that is awaited. Of a turn, it has only the title.
    if names := listed(dict.fromkeys(prompt.name for prompt in players if prompt.awaited)):
        yield Request(f"move {current.token}", f"Your move: {names}.", f"Still to move: {names}.")
    elif players:
        text = f"Waiting for a player. {current.stage.title}."
        yield Request(f"move {current.token}", text, text)
    rollers = (state.board.find(who, Creature) for who in current.rollers if state.players_of(who))
    if names := listed(roller.name for roller in rollers if roller):
        text = f"Waiting for dice from {names}."
        yield Request(f"dice {current.token}", text, text)


def _unanswered(current: CurrentStage) -> list[Prompt]:
    return [prompt for prompt in current.owed if not slips.too_late(current, prompt)]
