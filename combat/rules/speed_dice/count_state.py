"""How things stand as a count begins. Everything on that count is judged against it."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import named_target
from campaigns.engine.notation import Edge
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon
from combat.rules.old_school.blows import actual_target, weapon_edges
from combat.rules.old_school.wielding import chosen_arm
from combat.rules.speed_dice.actions import WIND_UPS, Action, is_melee
from combat.rules.speed_dice.orders import CountPlay, Order, orders_of, rulings_of, teams
from combat.rules.speed_dice.slips import written


class Strike(Struct, frozen=True):
    attacker: Adventurer
    target: Adventurer
    named: str  # the id on the slip, which is not the target's if the attack has passed on
    action: Action
    weapon: Weapon
    speed: int


def as_note(reason: str) -> str:
    """A hindrance as it reads on the track, beside the name."""
    return f"{reason.removeprefix('is ').capitalize()}."


class CountState:
    """Answers questions about the round at the start of one count, and changes nothing."""

    def __init__(self, play: CountPlay, count: int) -> None:
        self.board, self.scene, self.track, self.count = play.board, play.scene, play.scene.track, count
        self.creatures = {fighter.id: fighter for fighter in play.board.all(Adventurer)}
        self.orders = orders_of(play)
        self.interrupted = {id for id, after in rulings_of(play).interrupted.items() if after < count}
        self._teams = teams({id: order.slip for id, order in self.orders.items()})
        self._bands: dict[str, list[Adventurer]] = {}
        for fighter in self.creatures.values():
            if fighter.standing:
                self._bands.setdefault(fighter.band, []).append(fighter)

    def stands(self, id: str) -> bool:
        return id in self.creatures and self.creatures[id].standing

    def hindrance(self, order: Order) -> str:
        """Why the action is lost, if it is."""
        if not self.stands(order.id):
            return "is down, and loses the action"
        if order.id in self.interrupted and order.action not in WIND_UPS:
            return "is interrupted, and loses the action"
        if order.slip.if_alone == "hold" and self._deserted(order):
            return "holds back, since a partner has dropped out"
        return ""

    def _deserted(self, order: Order) -> bool:
        team = self._teams.get(order.id, frozenset())
        partners = (team | set(order.slip.partners)) - {order.id}
        return any(id not in team or not self.stands(id) or id in self.interrupted for id in partners)

    def written(self, order: Order) -> str:
        """As on its slip, but naming only the partners who joined."""
        joined = tuple(id for id in order.slip.partners if id in self._teams[order.id])
        return written(self.board, order.id, replace(order.slip, partners=joined))

    def doing(self, *actions: Action) -> Iterator[Order]:
        return (
            order for order in self.orders.values() if order.action in actions and not self.hindrance(order)
        )

    def target(self, order: Order, named: str) -> Adventurer | None:
        if order.action is Action.CLEAVE:
            return self.creatures[named] if self.stands(named) else None
        aimed_at = named_target(self.board, named, Adventurer)
        band = self._bands.get(aimed_at.band, ()) if aimed_at else ()
        return actual_target(self.creatures[order.id], aimed_at, band)

    def strikes(self, order: Order, *named: str) -> list[Strike]:
        """The blows that an order makes.

        A plain attack makes all of a creature's, and so does a brace that meets no charge.
        """
        fighter = self.creatures[order.id]
        action = Action.ATTACK if order.action is Action.BRACE else order.action
        arm = chosen_arm(fighter, self.scene, order.slip.weapon, order.slip.mounted)
        return [
            Strike(fighter, target, id, action, blow, order.speed)
            for id in named or order.slip.named
            if (target := self.target(order, id))
            for blow in (arm.blows if action is Action.ATTACK else (arm.weapon,))
        ]

    @cached_property
    def shields(self) -> dict[str, str]:
        """The blocker in front of each creature: its own shield first, and then in roster order."""
        blocks = [order for order in self.doing(Action.BLOCK) if self.track.pools[order.id] > 0]
        guarded = {id: order.id for order in reversed(blocks) for id in order.slip.guard}
        return guarded | {order.id: order.id for order in blocks}

    def parry_against(self, strike: Strike) -> Order | None:
        order = self.orders.get(strike.target.id)
        if order and order.action is Action.PARRY and order.slip.target == strike.attacker.id:
            return order if is_melee(strike.action, strike.weapon) and not self.hindrance(order) else None
        return None

    def brace_against(self, strike: Strike) -> Order | None:
        order = self.orders.get(strike.target.id)
        braced = order and order.action is Action.BRACE and not self.hindrance(order)
        return order if braced and strike.action is Action.CHARGE else None

    @cached_property
    def chargers(self) -> dict[str, list[Order]]:
        """The charges still to come at each creature, fastest first."""
        found: dict[str, list[Order]] = {}
        for order in sorted(self.doing(Action.CHARGE), key=lambda order: order.speed):
            if order.speed >= self.count and (target := self.target(order, order.slip.target)):
                found.setdefault(target.id, []).append(order)
        return found

    @cached_property
    def _fastest_attackers(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for order in sorted(self.orders.values(), key=lambda order: order.speed):
            if is_melee(order.action, order.weapon) and self.stands(order.id):
                for id in order.slip.named:
                    found.setdefault(id, order.id)
        return found

    def approach(self, brace: Order) -> tuple[str, int] | None:
        """Whom a brace attacks when nobody charges it, and on which count."""
        if brace.id in self.track.charged or brace.id in self.chargers:
            return None
        other = brace.slip.target or self._fastest_attackers.get(brace.id)
        return (other, max(brace.speed, self.track.speeds.get(other, 0))) if other else None

    def is_off_balance(self, id: str) -> bool:
        winding_up = id in self.orders and self.orders[id].action in WIND_UPS
        return winding_up and (id in self.track.off_balance or id in self.interrupted)

    def is_hurt_casting(self, order: Order) -> bool:
        """Whether a caster was hurt on an earlier count, or by hand while their spell is still to come."""
        to_come = bool(order.slip.spell) and order.speed >= self.count
        return order.id in self.track.flagged or (to_come and self.scene.has_hurt(self.creatures[order.id]))

    def edges(self, strike: Strike) -> dict[str, Edge]:
        reasons = {
            "a heavy attack": strike.action is Action.HEAVY,
            "off balance": self.is_off_balance(strike.target.id),
            "a broken shield": self.track.pools.get(strike.target.id) == 0,
        }
        advantages = {reason: Edge.ADVANTAGE for reason, holds in reasons.items() if holds}
        return advantages | weapon_edges(strike.weapon, self.scene.cramped)
