"""The round once its slips are face up: who acts on which count, and what the Warden has changed since."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Piece
from campaigns.engine.procedure import Outcome, Play
from campaigns.engine.refusal import Refused
from campaigns.engine.result_cards import Throw
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon
from combat.rules.old_school.skirmish import Skirmish
from combat.rules.speed_dice.actions import AIMED, WIND_UPS, Action, Slip, wielded
from combat.rules.speed_dice.slips import check_aim, written

RULE = "old-school#speed-dice"
DECLARING = "declare"
COUNT_HEADING = "Count "  # and its number
SPEEDS = "speeds"  # the kind of a line that only reads out the speed dice


class Track(Struct, frozen=True):
    """One round's count. Everything is by creature id."""

    speeds: dict[str, int] = {}
    pools: dict[str, int] = {}  # what each shield can still take
    count: int = 0  # the last one resolved
    off_balance: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()  # braces and parries that have been used
    charged: tuple[str, ...] = ()  # braces that a charge has reached
    flagged: tuple[str, ...] = ()  # casters who were hurt before their count
    cast: bool = False  # a spell went off on the last count, and left something to the Warden
    notes: dict[str, tuple[str, ...]] = {}  # in stored rounds; cards now say what came of each action
    thrown: dict[str, Throw] = {}  # the dice of each speed or shield


class CountScene(Skirmish, frozen=True, kw_only=True, tag="speed_dice"):
    track: Track = Track()

    @property
    def counting(self) -> bool:
        return not self.between_rounds and self.stage != DECLARING

    @property
    def takes_latecomers(self) -> bool:
        return super().takes_latecomers and not self.counting


class CountRulings(Piece, frozen=True, kw_only=True, tag="marks"):
    """The Warden's interruptions and changes of target in one round.

    They are a piece apart from the scene, so that running the round again does not reset them.
    """

    interrupted: dict[str, int] = {}  # after which count
    targets: dict[str, tuple[str, ...]] = {}

    @property
    def transient(self) -> bool:
        return True


CountPlay = Play[CountScene, Slip]


def rulings_of(play: CountPlay) -> CountRulings:
    id = f"marks-{play.scene.round}"
    return play.board.find(id, CountRulings) or CountRulings(id=id, name="The count")


class Order(Struct, frozen=True):
    """One fighter's revealed slip, with its weapon and its rolled speed."""

    id: str
    slip: Slip
    weapon: Weapon
    speed: int  # 0 for a block

    @property
    def action(self) -> Action:
        return self.slip.action


def _aimed(slip: Slip, targets: tuple[str, ...] | None) -> Slip:
    return slip if targets is None else replace(slip, targets=targets, target=next(iter(targets), ""))


def orders_of(play: CountPlay) -> dict[str, Order]:
    """This round's orders by fighter.

    They are in roster order, so the order in which slips arrived changes nothing.
    """
    track, rulings = play.scene.track, rulings_of(play)
    return {
        fighter.id: Order(
            fighter.id,
            _aimed(slip, rulings.targets.get(fighter.id)),
            wielded(fighter, play.scene, slip),
            track.speeds.get(fighter.id, 0),
        )
        for fighter in play.board.all(Adventurer)
        if (slip := play.answers.get(fighter.id))
        and (fighter.id in track.speeds or fighter.id in track.pools)
    }


def teams(slips: Mapping[str, Slip]) -> dict[str, frozenset[str]]:
    """Who acts with whom. Two are joined when each names the other, and so are the partners of both."""
    invited = {id: set(slip.partners) for id, slip in slips.items() if slip.partners}
    found: dict[str, frozenset[str]] = {}
    for first in invited:
        if first in found:
            continue
        team, asking = {first}, [first]
        while asking:
            id = asking.pop()
            joining = {other for other in invited[id] - team if id in invited.get(other, ())}
            team |= joining
            asking += joining
        found |= dict.fromkeys(team, frozenset(team))
    return found


def _order_in_play(play: CountPlay, who: str) -> tuple[Adventurer, Order]:
    fighter, order = play.board.get(who, Adventurer), orders_of(play).get(who)
    if not play.scene.counting or order is None:
        raise Refused(f"{fighter.name} is not on the count now.")
    if not is_pending(order, play.scene.track):
        raise Refused(f"{fighter.name} has acted already. Undo that count first.")
    return fighter, order


def is_pending(order: Order, track: Track) -> bool:
    if order.action in (Action.BRACE, Action.PARRY):
        return order.id not in track.spent
    return order.action is Action.BLOCK or order.speed > track.count


def can_aim(order: Order) -> bool:
    return order.action in (*AIMED, Action.CLEAVE, Action.BRACE) or bool(order.slip.spell)


def interrupt(play: CountPlay, who: str, interrupted: bool = True) -> Outcome:
    fighter, order = _order_in_play(play, who)
    rulings = rulings_of(play)
    marked = {id: count for id, count in rulings.interrupted.items() if id != who}
    text = f"{fighter.name} is not interrupted after all."
    if interrupted:
        marked[who] = play.scene.track.count
        fate = "is off balance" if order.action in WIND_UPS else "loses the action"
        text = f"{fighter.name} is interrupted, and {fate}."
    event = Event(EVERYONE, text, "old-school#interruptions")
    return Outcome(play.board.put(replace(rulings, interrupted=marked)), (event,))


def change_target(play: CountPlay, who: str, targets: tuple[str, ...]) -> Outcome:
    fighter, order = _order_in_play(play, who)
    if not can_aim(order):
        raise Refused(f"{fighter.name}'s action has no target.")
    if len(targets) > 1 and order.action is not Action.CLEAVE and not order.slip.spell:
        raise Refused("Only a cleave or a spell has more than one target.", "targets")
    slip = _aimed(order.slip, targets)
    check_aim(play.board, fighter, order.weapon, slip)
    rulings = rulings_of(play)
    event = Event(
        EVERYONE, f"The Warden changes {fighter.name}'s aim: {written(play.board, who, slip)}.", RULE
    )
    return Outcome(play.board.put(replace(rulings, targets=rulings.targets | {who: targets})), (event,))
