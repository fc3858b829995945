"""Handing a character or a ship to a stand-in, and taking it back. Like a change of seat, it is no step."""

from collections.abc import Sequence

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Piece
from campaigns.engine.prompts import Prompt
from campaigns.engine.words import listed
from campaigns.table.models import Table
from campaigns.table.state import TableState


def writes(state: TableState, prompt: Prompt) -> bool:
    """Whether the slip is a stand-in's to write. A crew's is only if nobody real is among them."""
    return all(id in state.table.stand_ins for id in prompt.holders or (prompt.who,))


def hand_over(state: TableState, pieces: Sequence[Piece], orders: str = "", *, announce: bool = True) -> None:
    new = [piece.name for piece in pieces if piece.id not in state.table.stand_ins]
    changed = [piece.id for piece in pieces if state.table.stand_ins.get(piece.id) != orders]
    _store(state, state.table.stand_ins | dict.fromkeys(changed, orders))
    state.handed_over += changed
    _take_up_slips(state, changed, to_stand_in=True)
    if new and announce:
        text = f"{'Stand-ins now play' if len(new) > 1 else 'A stand-in now plays'} {listed(new)}."
        state.say(Event(EVERYONE, text, kind="seat"))


def take_back(state: TableState, piece: Piece, *, announce: bool = True) -> None:
    if piece.id not in state.table.stand_ins:
        return
    _take_up_slips(state, [piece.id], to_stand_in=False)
    _store(state, {id: orders for id, orders in state.table.stand_ins.items() if id != piece.id})
    if announce:
        state.say(Event(EVERYONE, f"A stand-in no longer plays {piece.name}.", kind="seat"))


def _take_up_slips(state: TableState, ids: Sequence[str], *, to_stand_in: bool) -> None:
    """Discards the slips of whoever wrote for these pieces until now, so that the new writer is asked.

    A player's own slip stands. So does any that is past changing.
    """
    for current in state.open_stages():
        if current.locked or current.record.pending:
            continue
        for prompt in current.stage.prompts:
            if prompt.at_once or (slip := current.slip(prompt)) is None:
                continue
            if prompt.holders:
                goes = not to_stand_in and slip.by_stand_in and not set(ids).isdisjoint(prompt.holders)
            else:
                # The Warden who has entered a player's slip must not get to choose again.
                free = current.stage.key not in current.record.warden_locked
                goes = prompt.who in ids and free and (slip.by_stand_in or to_stand_in)
            if goes:
                del current.record.slips[prompt.key]


def _store(state: TableState, stand_ins: dict[str, str]) -> None:
    state.table.stand_ins = stand_ins
    Table.objects.filter(pk=state.table.pk).update(stand_ins=stand_ins)
