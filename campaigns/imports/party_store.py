"""Adds imported characters to the party, or updates the sheets of those already in it."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature, party
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted, listed
from campaigns.imports import plugins
from campaigns.imports.creatures import creature
from campaigns.imports.plugins import Store
from campaigns.imports.previews import game_of
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.imports.updating import differences, updated
from campaigns.table.state import TableState
from campaigns.tokens import new_id


def _sheet(state: TableState, entry: Entry) -> Creature:
    return creature(entry, game_of(state), plugins.armoury(state))


def _add_characters(state: TableState, entries: Sequence[Entry]) -> None:
    staged = sum(sheet.on_stage and not sheet.retired for sheet in state.board.all(Creature))
    if staged + len(entries) > limits.CREATURES:
        raise Refused(f"A table holds at most {limits.CREATURES} creatures.")
    sheets = [replace(_sheet(state, entry), id=new_id()) for entry in entries]
    text = f"{listed(sheet.name for sheet in sheets)} {'join' if len(sheets) > 1 else 'joins'} the party."
    label = f"Adding {counted(len(sheets), 'character')}"
    state.step(label, Outcome(state.board.put(*sheets), [Event(EVERYONE, text)]), aside=True)


def _party_by_name(state: TableState) -> dict[str, Creature]:
    """Of several namesakes, the first who is still in play."""
    ranked = sorted(party(state.board), key=lambda member: member.retired or member.dead)
    return {member.name.casefold(): member for member in reversed(ranked)}


def _before_and_after(state: TableState, entry: Entry) -> tuple[Creature, Creature]:
    """The sheet of the entry's namesake in the party, as it is and as the entry would make it."""
    old = state.once(_party_by_name)[entry.name.casefold()]
    return old, updated(old, _sheet(state, entry), entry)


def _update_characters(state: TableState, entries: Sequence[Entry]) -> None:
    pairs = [_before_and_after(state, entry) for entry in entries]
    events = [Event(WARDEN, f"{old.name}'s sheet: {', '.join(differences(old, new))}.") for old, new in pairs]
    board = state.board.put(*(new for _, new in pairs))
    state.step(f"Updating {counted(len(pairs), 'sheet')}", Outcome(board, events))


PARTY = Store(
    kind=Kind.CHARACTER,
    where="in the party",
    duplicate_test=lambda state: plugins.has_name_among({member.name for member in party(state.board)}),
    add=_add_characters,
    update=_update_characters,
    changes=lambda state, entry: differences(*_before_and_after(state, entry)),
)
