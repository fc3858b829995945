"""What casting costs, and the night's rest that gives it back."""

from collections.abc import Callable

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.words import listed
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spells import Spell

RULE = "old-school#slots-and-rest"


def slots_left(caster: Adventurer, rank: int) -> int | None:
    """None where nothing is counted: for rank 0, and on a sheet with no slots typed."""
    if rank < 1 or not caster.slots:
        return None
    daily = caster.slots[rank - 1] if rank <= len(caster.slots) else 0
    return max(0, daily - sum(spell.cast for spell in caster.spells if spell.rank == rank))


def spell_named(caster: Adventurer, name: str) -> Spell | None:
    return next((spell for spell in caster.spells if spell.name == name), None) if name else None


def with_spell(caster: Adventurer, changed: Spell) -> Adventurer:
    spells = (changed if spell.name == changed.name else spell for spell in caster.spells)
    return replace(caster, spells=tuple(spells))


def rested(board: Board, sleeps: Callable[[str], bool] = lambda id: True) -> Outcome:
    """Gives back the slots and lost spells of those who sleep. Says nothing if none were spent."""
    spent = [
        caster
        for caster in board.all(Adventurer)
        if sleeps(caster.id) and not caster.dead and any(spell.cast or spell.lost for spell in caster.spells)
    ]
    names = listed(caster.name for caster in spent if not (caster.transient or caster.hidden))
    events = [Event(EVERYONE, f"Spells are restored for {names}.", RULE)] if names else []
    return Outcome(board.put(*(caster.rested() for caster in spent)), events)
