"""The d20 attack, its damage, and the words for both."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.conditions import RollEdge, edge_for
from campaigns.engine.creatures import Side, standing_target
from campaigns.engine.dice import Dice, Total
from campaigns.engine.events import EVERYONE, Event, half_secret
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.notation import Edge, net_edge
from campaigns.engine.pieces import Board, Removed
from campaigns.engine.result_cards import ResultCard, Throw, kept_of
from campaigns.engine.stories.deeds import Deed, actor, noting, noting_first
from campaigns.engine.words import roll_call, ruled
from campaigns.games.old_school.adventurers import Adventurer, descends, flip_scale, shown_ac
from campaigns.games.old_school.arms import Weapon
from combat.rules.old_school import cards
from combat.rules.old_school.abilities import Bonus, bonus_to_damage, bonus_to_hit
from combat.rules.old_school.wielding import damage_dice

RULE = "old-school#attacks"


class Aim(StrEnum):
    HIT = "hit"
    MISS = "miss"


def hits(face: int, bonus: int, ac: int) -> bool:
    return face == 20 or (face != 1 and face + bonus >= ac)


def hit_chance(bonus: int, ac: int) -> Fraction:
    return Fraction(sum(hits(face, bonus, ac) for face in range(1, 21)), 20)


def with_edge(chance: float, edge: Edge) -> float:
    """The chance of a roll with that edge, from its chance without."""
    return {Edge.ADVANTAGE: 1 - (1 - chance) ** 2, Edge.DISADVANTAGE: chance**2}.get(edge, chance)


def reasons(conditions: RollEdge) -> str:
    """The conditions that bear on a roll, without brackets."""
    return conditions.note.removeprefix(" (").removesuffix(")")


def edge_words(faces: tuple[int, ...], edge: Edge, why: str) -> str:
    """What follows the face of a d20 that something gave an edge."""
    if edge:
        return f" ({'higher' if edge is Edge.ADVANTAGE else 'lower'} of {faces[0]} and {faces[1]}: {why})"
    return f" (edges cancel: {why})" if why else ""


class Swing(Struct, frozen=True):
    """An attack roll. `why` names whatever gave it an edge."""

    faces: tuple[int, ...]
    edge: Edge
    why: str
    bonus: int
    ac: int
    ability: Bonus = Bonus()

    @property
    def face(self) -> int:
        return (min if self.edge is Edge.DISADVANTAGE else max)(self.faces)

    @property
    def natural(self) -> Aim:
        return Aim.HIT if hits(self.face, self.bonus + self.ability.size, self.ac) else Aim.MISS

    def sum(self, rules: HouseRules, *, bonus_shown: bool = True, ac_shown: bool = True) -> str:
        text = f"natural {self.face}" if self.face in (1, 20) else str(self.face)
        text += edge_words(self.faces, self.edge, self.why)
        if self.face in (1, 20):
            return text
        if not bonus_shown:
            return f"{text} on the die"
        if added := (f" {signed(self.bonus)}" if self.bonus else "") + self.ability.added:
            text += f"{added} = {self.face + self.bonus + self.ability.size}"
        return f"{text} against AC {shown_ac(self.ac, rules)}" if ac_shown else text

    def throw(self, *, bonus_shown: bool = True, ac_shown: bool = True) -> Throw:
        """The d20, with no more of its numbers than the sum gives."""
        faces = kept_of(20, self.faces, self.face)
        if self.face in (1, 20) or not bonus_shown:
            return Throw(faces=faces)
        added = self.bonus + self.ability.size
        total = self.face + added if added else None
        return Throw(faces=faces, total=total, target=self.ac if ac_shown else None, needs="at least")


def signed(number: int) -> str:
    return f"{'-' if number < 0 else '+'} {abs(number)}"


def weapon_edges(weapon: Weapon, cramped: bool) -> dict[str, Edge]:
    return {"a Giant weapon in a cramped place": Edge.DISADVANTAGE} if weapon.giant and cramped else {}


def roll_swing(
    dice: Dice,
    attacker: Adventurer,
    target: Adventurer,
    weapon: Weapon,
    edges: Mapping[str, Edge],
    rules: HouseRules,
    thrown: bool = False,
) -> Swing:
    conditions = edge_for(attacker, "attack")
    # Conditions that cancel each other are an edge of each kind, and so cancel every other.
    edge = (
        Edge.NONE if conditions.note and not conditions.edge else net_edge(*edges.values(), conditions.edge)
    )
    faces = tuple(dice.roll(attacker.id, "attack", 20) for _ in range(2 if edge else 1))
    if descends(rules):
        ac = flip_scale(dice.number(target, "descending_ac", "descending AC"))
    else:
        ac = dice.number(target, "ac", "ascending AC")
    why = ", ".join(filter(None, (*edges, reasons(conditions))))
    return Swing(faces, edge, why, attacker.bonus + weapon.bonus, ac, bonus_to_hit(attacker, weapon, thrown))


def roll_damage(
    dice: Dice, dealer: Adventurer, weapon: Weapon, times: int = 1, twice: bool = False, thrown: bool = False
) -> Total:
    expression = damage_dice(weapon, dealer.damage_bonus, times)
    total = dice.total(dealer.id, "damage", replace(expression, edge=Edge.ADVANTAGE) if twice else expression)
    if (strength := bonus_to_damage(dealer, weapon, thrown)).size:
        rolled, _, value = total.sum.rpartition(" = ")
        # A lone die's face is its total, and has to be kept in sight.
        rolled = f"{rolled} ({value})" if rolled and "(" not in rolled else rolled or value
        dealt = total.value + strength.size
        total = Total(dealt, f"{rolled}{strength.added} = {dealt}", total.faces)
    return at_least_one(total)


def at_least_one(total: Total) -> Total:
    total = spelt_out(total)
    return total if total.value >= 1 else Total(1, f"{total.sum}, raised to 1", total.faces)


def spelt_out(total: Total) -> Total:
    """Writes [+] and [-] as "higher of" and "lower of".

    Old-school tables do not use those marks, and a higher speed is no advantage.
    """
    return replace(total, sum=total.sum.replace(" [+]", ", higher of").replace(" [-]", ", lower of"))


def hp_of(fighter: Adventurer, dice: Dice) -> int:
    """The fighter's hp. Asks the Warden for the maximum if the sheet has none."""
    return max(0, dice.number(fighter, "max_hp", "max hp") - fighter.hp_lost)


def tell_swing(
    opening: str,
    does: str,
    attacker: Adventurer,
    target: Adventurer,
    swing: Swing,
    damage: Total | None,
    rules: HouseRules,
    weapon: Weapon,
    how: str = "",
) -> tuple[Event, ...]:
    """The events for an attack, with `damage` None for a miss and `target` as the blow leaves them.

    Only the Warden is told a foe's AC and attack bonus.
    """
    overruled = (swing.natural is Aim.HIT) != (damage is not None)
    ending = f"Hit{ruled(overruled)}: {damage.sum} damage." if damage else f"Miss{ruled(overruled)}."
    mood = cards.mood_of_harm(target) if damage else ""
    card = replace(
        cards.action_card(attacker, does, target),
        outcome="Hit" if damage else "Miss",
        mood=mood,
        note=cards.ruling_note(overruled),
    )
    harm, hurt = ((damage.throw("Damage"),), (target,)) if damage else ((), ())
    shown = {"bonus_shown": attacker.side is Side.PARTY, "ac_shown": target.side is Side.PARTY}
    events = half_secret(
        f"{opening}: {swing.sum(rules, **shown)}. {ending}",
        f"{opening}: {swing.sum(rules)}. {ending}",
        RULE,
        mood,
        card=cards.with_hp(replace(card, throws=(swing.throw(**shown), *harm)), hurt, whole=False),
        full_card=cards.with_hp(replace(card, throws=(swing.throw(), *harm)), hurt, whole=True),
    )
    if damage:
        return noting_first(events, hit(attacker, target, weapon.name, how, damage.value))
    return noting_first(events, Deed("miss", actor(attacker), actor(target)))


def hit(attacker: Adventurer, left: Adventurer, means: str, how: str, damage: int) -> Deed:
    """`left` is the target as the blow leaves them."""
    return Deed("hit", actor(attacker), actor(left), means, how, damage)


def tell_falls(fallen: Sequence[Adventurer], hits: Mapping[str, int] | None = None) -> list[Event]:
    """A line for each of one side who go down together, and one moment for them all.

    `hits` says how many landed together on each, if that can be more than one.
    """
    mood = cards.mood_of_harm(fallen[0])
    moment = ResultCard(
        who=roll_call(fighter.name for fighter in fallen),
        about=tuple(fighter.id for fighter in fallen),
        outcome="Down",
        mood=mood,
        moment="fall",
    )
    events = (
        Event(
            EVERYONE,
            f"{fighter.name} is down.",
            RULE,
            "grave" if fighter.is_character or fighter.leader else mood,
            "fall",
            {"who": fighter.id, "name": fighter.name},
            card=moment if fighter is fallen[0] else ResultCard(adds=True),
        )
        for fighter in fallen
    )
    falls = (Deed("fall", actor(fighter), number=hits[fighter.id] if hits else 1) for fighter in fallen)
    return list(map(noting, events, falls))


def tell_changes(
    before: Board, after: Iterable[Adventurer], hits: Mapping[str, int] | None = None
) -> list[Event]:
    """Which of these have gone down, or been got up by a spell."""
    changed = (fighter for fighter in after if fighter.down != before.get(fighter.id, Adventurer).down)
    events = []
    for (down, _), alike in groupby(changed, lambda fighter: (fighter.down, fighter.side)):
        if down:
            events += tell_falls(list(alike), hits)
        else:
            events += [
                noting(
                    Event(EVERYONE, f"{fighter.name} is up again.", RULE),
                    Deed("rise", actor(fighter), how="spell"),
                )
                for fighter in alike
            ]
    return events


def actual_target(
    attacker: Adventurer, named: Adventurer | Removed | None, roster: Iterable[Adventurer]
) -> Adventurer | None:
    """Whom an attack falls on, which is never whoever makes it."""
    return standing_target(named, (fighter for fighter in roster if fighter.id != attacker.id))
