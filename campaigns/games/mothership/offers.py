"""A Wound or Panic row that waits on the table, offering what it asks for. Nothing is added until a tap."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from campaigns.engine.conditions import LONGEST, give_condition
from campaigns.engine.creatures import characters
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Effect
from campaigns.games.mothership.lasting import add_bleeding, add_minimum_stress, add_stress
from campaigns.games.mothership.row_effects import Condition, Gauge, RowEffect, read_effects
from campaigns.games.mothership.spacers import PANIC_TABLE, WOUND_TABLE, Spacer, WoundType
from campaigns.games.mothership.weapon_lines import wound_type_in
from campaigns.games.mothership.wounds import wound_result, wound_row

RULE = "mothership#what-a-row-offers"
_ADD = {Gauge.STRESS: add_stress, Gauge.MINIMUM_STRESS: add_minimum_stress, Gauge.BLEEDING: add_bleeding}


class Offer(Piece, frozen=True, kw_only=True, tag="offer"):
    """Its name says what was rolled: "Wound table (gunshot): 4"."""

    who: str
    row: str = ""  # the Warden's words, if they have pasted the table
    face: int | None = None  # of a Wound whose type has yet to be chosen
    taken: tuple[str, ...] = ()  # the labels of the effects that have been added or declined
    for_foe: bool = False

    @property
    def transient(self) -> bool:
        return self.for_foe

    @property
    def table(self) -> str:
        return PANIC_TABLE if self.name.startswith("Panic") else WOUND_TABLE

    @property
    def effects(self) -> list[RowEffect]:
        """Those that are still on offer."""
        read = read_effects(self.row, "Panicked" if self.table == PANIC_TABLE else "Wounded")
        return [
            effect
            for effect in read
            if effect.label not in self.taken and not (self.for_foe and _is_lost_on_a_foe(effect))
        ]

    @property
    def is_plain(self) -> bool:
        """Whether it has nothing of its own to offer."""
        return self.face is None and not self.effects

    @property
    def is_settled(self) -> bool:
        """Whether nothing hangs on it: it is plain, or it has been answered and only its name is left."""
        names_only = all(isinstance(effect, Condition) and not effect.edge for effect in self.effects)
        return self.is_plain or (bool(self.taken) and names_only)


def _is_lost_on_a_foe(effect: RowEffect) -> bool:
    """A foe has no Stress and no crew, and is gone too soon for a condition that is only a label."""
    if isinstance(effect, Condition):
        return not effect.edge
    return effect.others or effect.gauge is not Gauge.BLEEDING


def worded(offer: Offer, rules: HouseRules) -> Offer:
    """A copy with the words of a table that was pasted in after the roll."""
    if offer.row or offer.face is not None:
        return offer
    title, _, face = offer.name.rpartition(" ")
    if offer.table == PANIC_TABLE:
        return replace(offer, row=rules.row(PANIC_TABLE, int(face)))
    return replace(offer, row=wound_row(rules, wound_type_in(title), int(face)))


def with_offers(board: Board, events: Iterable[Event]) -> Board:
    """The board with an offer for each Wound or Panic row that these events tell."""
    for data in (event.data for event in events if "row" in event.data):
        spacer = board.get(data["who"], Spacer)
        # The face is in the id, so that an amended roll cannot inherit what was taken from the old row.
        face = data["roll"].rpartition(" ")[2]
        ids = (f"offer-{spacer.id}-{face}-{number}" for number in count(1))
        offer = Offer(
            id=next(id for id in ids if id not in board.ids),
            name=data["roll"],
            who=spacer.id,
            row=data["row"],
            face=data.get("face"),
            for_foe=spacer.transient,
        )
        if (spacer.transient and spacer.down) or (offer.is_plain and (spacer.transient or spacer.down)):
            continue
        board = without_settled_offers(board, spacer.id).put(offer)
    return board


def without_settled_offers(board: Board, who: str = "") -> Board:
    """An offer that is settled lapses when play goes on, so that nobody has to dismiss it.

    So does a foe's Wound that still has no type when the round is over.
    """
    lapsed = [
        offer.id
        for offer in board.all(Offer)
        if who in ("", offer.who) and (offer.is_settled or (offer.for_foe and not (who or offer.effects)))
    ]
    return board.without(*lapsed) if lapsed else board


def choose_type(board: Board, offer: Offer, kind: WoundType, rules: HouseRules) -> Outcome:
    """Looks up the face that was already rolled on that type's table."""
    if offer.face is None:
        raise Refused("That Wound already has its type.")
    event = wound_result(board.get(offer.who, Spacer), rules, kind, offer.face)
    return Outcome(with_offers(board.without(offer.id), [event]), [event])


def decline(board: Board, offer: Offer, effects: Iterable[RowEffect]) -> Board:
    """Takes these effects off the offer, which leaves with its last."""
    left = replace(offer, taken=(*offer.taken, *(effect.label for effect in effects)))
    return board.put(left) if left.effects else board.without(offer.id)


def take(board: Board, offer: Offer, effect: RowEffect, dice: Dice) -> Outcome:
    spacer, board = board.get(offer.who, Spacer), decline(board, offer, [effect])
    if isinstance(effect, Condition):
        return _afflict(board, spacer, effect, dice)
    crew = [other for other in characters(board) if isinstance(other, Spacer) and other.standing]
    whom = [other for other in crew if other.id != spacer.id] if effect.others else [spacer]
    total = dice.total(spacer.id, "amount", effect.amount)
    working = f" ({total.sum})" if "d" in effect.amount else ""
    events: list[Event] = []
    for before in whom:
        after, said = _ADD[effect.gauge](before, effect.sign * total.value, working)
        board = board.put(after)
        events += said
    return Outcome(board, events or [Event(EVERYONE, f"{effect.label}: nobody else is standing.", RULE)])


def _afflict(board: Board, spacer: Spacer, condition: Condition, dice: Dice) -> Outcome:
    length = dice.total(spacer.id, "length", condition.length or "0")
    left = min(length.value, LONGEST)
    after = give_condition(
        spacer, Effect(condition.name, condition.edge, condition.rolls, condition.span, left)
    )
    working = f" ({length.sum})" if "d" in condition.length else ""
    text = f"{spacer.name}: {replace(condition, length=str(left)).label}{working}."
    return Outcome(board.put(after), [Event(WARDEN if spacer.hidden else EVERYONE, text, RULE)])
