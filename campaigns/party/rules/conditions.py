"""Giving and lifting conditions, with what the log and the session's report say of it."""

from collections.abc import Sequence

from campaigns.engine import condition_words
from campaigns.engine.conditions import KINDS_OF_ROLL, RULE, give_condition, lift_condition
from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, WARDEN, Audience, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.engine.typed_conditions import RollNames, effect_words
from campaigns.engine.words import names_by_value, roll_call
from campaigns.party.rules.story_events import story_event


def afflict(
    board: Board,
    ids: Sequence[str],
    effect: Effect,
    names: RollNames = KINDS_OF_ROLL,
    *,
    mid_round: bool = False,
) -> Outcome:
    """Whoever has a condition of that name already takes the new effect in place of the old."""
    if not effect.name:
        raise Refused("Name the condition, such as “paralysed”.", "condition")
    creatures = [board.get(id, Creature) for id in ids]
    words = effect_words(effect, names) + (", counting this one" if mid_round else "")
    new = [c for c in creatures if words or effect.name.casefold() not in map(str.casefold, c.conditions)]
    if not new:
        raise Refused(f"{_subject([c.name for c in creatures])} already {effect.name}.", "condition")
    board = board.put(*(give_condition(creature, effect) for creature in new))
    return Outcome(board, _events(new, effect, f": {words}." if words else ".", ended=False))


def relieve(board: Board, ids: Sequence[str], condition: str) -> Outcome:
    creatures = [board.get(id, Creature) for id in ids]
    if not (having := [creature for creature in creatures if condition in creature.conditions]):
        raise Refused(f"{_subject([creature.name for creature in creatures])} no longer {condition}.")
    effect = next((effect for effect in having[0].effects if effect.name == condition), Effect(condition))
    board = board.put(*(lift_condition(creature, condition) for creature in having))
    return Outcome(board, _events(having, effect, ".", ended=True))


def _subject(names: Sequence[str]) -> str:
    return f"{roll_call(names)} {'is' if len(names) == 1 else 'are'}"


def _audience(creature: Creature) -> Audience:
    return WARDEN if creature.hidden else EVERYONE


def _events(creatures: Sequence[Creature], effect: Effect, ending: str, *, ended: bool) -> list[Event]:
    """Only what lasts, and is the party's, goes into the report."""
    state = f"no longer {effect.name}" if ended else effect.name
    lasts = effect.span in (Span.UNTIL_LIFTED, Span.DAYS)
    reported = [creature for creature in creatures if lasts and not creature.transient]
    others = names_by_value((c.name, _audience(c)) for c in creatures if c not in reported)
    return [
        *(
            story_event(
                "condition",
                f"{member.name} is {state}{ending}",
                (condition_words.ended if ended else condition_words.began)([member.name], effect.name),
                "conditions",
                to=_audience(member),
                name=member.name,
                who=member.id,
                condition=effect.name,
                ended=ended,
            )
            for member in reported
        ),
        *(Event(audience, f"{_subject(names)} {state}{ending}", RULE) for audience, names in others.items()),
    ]
