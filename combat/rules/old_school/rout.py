"""A group's morale, and the check for whether it runs."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event, half_secret
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.stories.deeds import Deed, Verb, actor, noting, noting_first
from campaigns.games.old_school.adventurers import FLED, Adventurer
from combat.rules.old_school import cards
from combat.rules.old_school.skirmish import band_name, bands

RULE = "old-school#rout"
MINDLESS = 12


def _morale_holders(standing: Sequence[Adventurer]) -> Sequence[Adventurer]:
    return [member for member in standing if member.leader] or standing


def known_morale(standing: Sequence[Adventurer]) -> int | None:
    """A group's morale: its leader's, even if that is lower, or else the highest. None if not given."""
    scores = [MINDLESS if member.mindless else member.morale for member in _morale_holders(standing)]
    return max((score for score in scores if score is not None), default=None)


def group_morale(standing: Sequence[Adventurer], dice: Dice) -> int:
    score = known_morale(standing)
    return dice.number(_morale_holders(standing)[0], "morale", "Morale") if score is None else score


def may_rout(board: Board) -> dict[str, list[Adventurer]]:
    return bands(
        fighter for fighter in board.all(Adventurer) if fighter.standing and not fighter.is_character
    )


def who_might_run(board: Board, band: str) -> list[Adventurer]:
    if members := may_rout(board).get(band):
        return members
    raise Refused("Nobody in that group is left to run.")


def _without(board: Board, runners: Sequence[Adventurer]) -> Board:
    return board.put(*(replace(runner.with_condition(FLED), on_stage=False) for runner in runners))


def _card(members: Sequence[Adventurer], does: str, *, runs: bool) -> ResultCard:
    mood = cards.mood_of_harm(members[0]) if runs else ""
    return ResultCard(
        who=band_name(members), does=does, outcome="They run" if runs else "They hold", mood=mood
    )


def _deeds(verb: Verb, members: Sequence[Adventurer]) -> list[Deed]:
    return [Deed(verb, actor(member)) for member in members]


def flee(board: Board, band: str) -> Outcome:
    """Makes a group run with no roll, on the Warden's word."""
    members = who_might_run(board, band)
    text = f"{band_name(members)}: they break and run."
    event = Event(EVERYONE, text, RULE, "grave", card=_card(members, "", runs=True))
    return Outcome(_without(board, members), (noting(event, *_deeds("flee", members)),))


def rout_check(board: Board, band: str, dice: Dice) -> Outcome:
    """Rolls 2d6 against a group's morale. The mindless stay behind when the rest run."""
    members = who_might_run(board, band)
    score = group_morale(members, dice)
    roll = dice.total(members[0].id, "rout", "2d6", secret=True)
    dice.settle()
    runners = [member for member in members if roll.value > score and not member.mindless]
    opening = f"{band_name(members)}, rout check:"
    ending = "They break and run." if runners else "They stand their ground."
    card = _card(members, "Rout check", runs=bool(runners))
    events = half_secret(
        f"{opening} {ending.lower()}",
        f"{opening} {roll.sum} against morale {score}. {ending}",
        RULE,
        "grave" if runners else "",
        card=card,
        full_card=replace(card, throws=(replace(roll.throw(), target=score, needs="at most"),)),
    )
    deeds = _deeds("flee", runners) or _deeds("hold", members)
    return Outcome(_without(board, runners), noting_first(events, *deeds))
