"""A spell that is cast from the sheet, and not from a slip."""

from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.dice import Dice
from campaigns.engine.events import Event
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.games.old_school.adventurers import Adventurer
from combat.rules.old_school.casting import cast_at_once
from combat.rules.old_school.skirmish import Skirmish


class PendingSpell(Piece, frozen=True, kw_only=True, tag="pending_spell"):
    """Named for the spell. It waits for real dice, a missing number or the Warden's review."""

    caster: str
    targets: tuple[str, ...] = ()
    by_foe: bool = False

    @property
    def transient(self) -> bool:
        return self.by_foe


def resolve(board: Board, spell: PendingSpell, dice: Dice, rules: HouseRules) -> Outcome:
    """Casts it and takes it off the board. Raises Wanted to wait for real dice or a missing number."""
    caster = board.get(spell.caster, Adventurer)
    outcome = cast_at_once(board.without(spell.id), caster, spell.name, spell.targets, dice, rules)
    dice.settle()
    outcomes = [event.card.outcome for event in outcome.events if event.card]
    grade = "miscast" if "Fails" in outcomes else "resisted" if "Resisted" in outcomes else "cast"
    events = [
        replace(event, data=event.data | {"grade": grade}) if _is_the_casting(event, spell) else event
        for event in outcome.events
    ]
    return Outcome(outcome.board, events)


def _is_the_casting(event: Event, spell: PendingSpell) -> bool:
    return bool(event.card and event.card.does == spell.name and not spell.by_foe)


def casts_by_slip(board: Board, caster: Adventurer) -> bool:
    """Whether they are in a fight that has begun and is not yet won, where a spell takes their action."""
    if not (isinstance(board.scene, Skirmish) and board.scene.round and caster.present):
        return False
    return any(foe.side is Side.FOES and foe.standing for foe in board.all(Adventurer))
