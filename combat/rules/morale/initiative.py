"""The roll against morale, and the turns that it gives."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.dice import Dice, Total
from campaigns.engine.events import EVERYONE, Event, half_secret
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.result_cards import Mood, ResultCard
from campaigns.engine.words import ruled
from campaigns.games.old_school.adventurers import Adventurer
from combat.rules.morale.modifiers import MODIFIERS, RoundModifiers
from combat.rules.old_school.blows import signed
from combat.rules.old_school.cards import ruling_note
from combat.rules.old_school.procedure import PARTY
from combat.rules.old_school.rout import group_morale
from combat.rules.old_school.settings import MORALE_MODE, MORALE_TIE
from combat.rules.old_school.skirmish import band_name, bands

RULE = "old-school#morale-as-initiative"
ALL_FOES = "the foes"
EARLY, MIDDLE, LATE = range(3)  # a round's turns


class First(StrEnum):
    PARTY = "party"
    TOGETHER = "together"
    FOES = "foes"


_OUTCOMES: dict[First, tuple[str, Mood]] = {
    First.PARTY: ("Ahead", "good"),
    First.TOGETHER: ("Together", ""),
    First.FOES: ("Behind", "bad"),
}


def who_is_first(total: int, morale: int, rules: HouseRules) -> First:
    if total == morale:
        return First(rules[MORALE_TIE])
    return First.PARTY if total > morale else First.FOES


def chance_of_first(modifier: int, morale: int, rules: HouseRules) -> Fraction:
    rolls = product(range(1, 7), repeat=2)
    return Fraction(sum(who_is_first(a + b + modifier, morale, rules) is First.PARTY for a, b in rolls), 36)


class Contest(Struct, frozen=True):
    """One roll against one morale score.

    It puts `movers` before, in or after the middle turn, where the other side stays.
    """

    judged: str  # the id under which the Warden can overrule it
    title: str
    roll: Total
    morale: int
    movers: Sequence[Adventurer]
    foes: str = ALL_FOES
    roller: Adventurer | None = None  # or the party rolls as one


def roll_order(
    fighters: Sequence[Adventurer],
    modifiers: RoundModifiers,
    sizes: Mapping[str, int],
    rules: HouseRules,
    dice: Dice,
) -> tuple[list[list[Adventurer]], list[Event]]:
    party = [fighter for fighter in fighters if fighter.side is Side.PARTY]
    foes = [fighter for fighter in fighters if fighter.side is Side.FOES]
    if not party or not foes:
        return [party, foes], []
    if modifiers.surprise:
        sides = [party, foes] if modifiers.surprise is Side.PARTY else [foes, party]
        who = "The party has" if modifiers.surprise is Side.PARTY else "The foes have"
        card = ResultCard(
            who=f"The {modifiers.surprise}",
            does="act first, with no roll" if modifiers.surprise is Side.FOES else "acts first, with no roll",
            outcome="Surprise",
            mood="good" if modifiers.surprise is Side.PARTY else "bad",
        )
        return sides, [Event(EVERYONE, f"{who} surprise, so there is no roll.", RULE, card=card)]
    contests = _contests(party, foes, modifiers, sizes, rules, dice)
    dice.settle()
    turn_of: dict[str, int] = {}
    events: list[Event] = []
    for contest in contests:
        natural = who_is_first(contest.roll.value, contest.morale, rules)
        first = dice.judge(contest.judged, "initiative", natural)
        for fighter in contest.movers:
            turn_of[fighter.id] = _turn(fighter.side, first)
        events += _tell(contest, first, rules, overruled=first is not natural)
    turns = [
        [fighter for fighter in fighters if turn_of.get(fighter.id, MIDDLE) == turn]
        for turn in (EARLY, MIDDLE, LATE)
    ]
    return turns, events


def _turn(side: Side, first: First) -> int:
    if first is First.TOGETHER:
        return MIDDLE
    return EARLY if first.value == side.value else LATE


def _contests(
    party: Sequence[Adventurer],
    foes: Sequence[Adventurer],
    modifiers: RoundModifiers,
    sizes: Mapping[str, int],
    rules: HouseRules,
    dice: Dice,
) -> list[Contest]:
    groups = [(group, group_morale(group, dice)) for group in bands(foes).values()]
    highest = max(morale for _, morale in groups)
    by_label = {MODIFIERS[key].label.lower().replace("warden", "Warden"): size for key, size in sizes.items()}
    if rules[MORALE_MODE] == "players":
        return [
            Contest(
                fighter.id,
                f"{fighter.name}, initiative",
                _roll(dice, fighter.id, by_label | {"their own": modifiers.personal.get(fighter.id, 0)}),
                highest,
                (fighter,),
                roller=fighter,
            )
            for fighter in party
        ]
    roll = _roll(dice, PARTY, by_label)
    if rules[MORALE_MODE] == "highest":
        return [Contest(PARTY, "Initiative", roll, highest, party)]
    return [
        Contest(group[0].id, "Initiative", roll, morale, group, band_name(group)) for group, morale in groups
    ]


def _roll(dice: Dice, who: str, modifiers: Mapping[str, int]) -> Total:
    roll = dice.total(who, "initiative", "2d6")
    total = roll.value + sum(modifiers.values())
    added = "".join(f" {signed(size)} ({label})" for label, size in modifiers.items() if size)
    return Total(total, f"{roll.sum.rpartition(' = ')[0]}{added} = {total}", roll.faces)


def _tell(contest: Contest, first: First, rules: HouseRules, overruled: bool) -> tuple[Event, ...]:
    """The events for a contest. The players are not told of a tie, which would give the score away."""
    ending = {
        First.PARTY: f"Ahead of {contest.foes}",
        First.TOGETHER: "Together",
        First.FOES: f"Behind {contest.foes}",
    }
    verdict = ending[first] + ruled(overruled)
    tie = ", a tie" if contest.roll.value == contest.morale else ""
    outcome, mood = _OUTCOMES[first]
    throw, roller = contest.roll.throw(), contest.roller
    modifier = contest.roll.value - sum(face.shown for face in throw.faces)
    card = ResultCard(
        who=roller.name if roller else "The party",
        does=f"Initiative {modifier:+}" if modifier else "Initiative",
        whom="" if contest.foes == ALL_FOES else contest.foes,
        about=(roller.id,) if roller else (),
        throws=(throw,),
        outcome=outcome,
        mood=mood,
        note=ruling_note(overruled),
    )
    wins_ties = rules[MORALE_TIE] == First.PARTY
    against = replace(throw, target=contest.morale, needs="at least" if wins_ties else "over")
    return half_secret(
        f"{contest.title}: {contest.roll.sum}. {verdict}.",
        f"{contest.title}: {contest.roll.sum} against morale {contest.morale}{tie}. {verdict}.",
        RULE,
        mood,
        card=card,
        full_card=replace(card, throws=(against,)),
    )
