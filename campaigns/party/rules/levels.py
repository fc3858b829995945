"""Gaining a level: its hit points, the class's new numbers, and asking for those that are not known."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Dice, ScriptedDice
from campaigns.engine.events import Audience, Event
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import OwnRoll
from campaigns.games.old_school.advancing import advanced, changes
from campaigns.games.old_school.adventurers import RANGES, Adventurer
from campaigns.games.old_school.arms import name_key
from campaigns.games.old_school.classes import MOST_LEVELS, AdventurerClass, Level
from campaigns.party.rules.classes import AdventurerClasses
from campaigns.party.rules.story_events import story_event

RULE = "characters#levels"


class Gain(Struct, frozen=True):
    """Hit points for one level."""

    hp: int
    sum: str = ""  # "1d6 = 4, CON +1"; blank for a number that was typed


class HitPointRoll(Piece, frozen=True, kw_only=True, tag="hit_point_roll"):
    """A player's own roll for their next level, which waits for the Warden to grant it."""

    level: int
    gain: Gain

    def is_for(self, character: Adventurer) -> bool:
        return self.id == _roll_id(character) and self.level == character.level + 1


class Lacking(Struct, frozen=True):
    """What a class's table does not say about a level."""

    die: bool
    attack: bool
    saves: bool
    slots: bool
    rolls: Sequence[OwnRoll]  # as they last were
    next_level: bool


def with_constitution(character: Adventurer, rolled: int, words: str) -> Gain:
    """A Hit Die's roll plus CON, and at least 1."""
    if modifier := character.modifier("constitution"):
        words += f", CON {modifier:+}"
    return Gain(rolled + modifier, words) if rolled + modifier >= 1 else Gain(1, f"{words}, at least 1")


def hit_points(character: Adventurer, die: int, dice: Dice) -> Gain:
    total = dice.total(character.id, f"hit points {character.level + 1}", f"1d{die}")
    return with_constitution(character, total.value, total.sum)


def hit_points_by_hand(character: Adventurer, die: int, face: int) -> Gain:
    face = 10 if (face, die) == (0, 10) else face
    if not 1 <= face <= die:
        raise Refused(f"A d{die} shows 1 to {die}, not {face}.", "face")
    gain = hit_points(
        character, die, ScriptedDice({f"{character.id} hit points {character.level + 1}": face})
    )
    return replace(gain, sum=f"a real {gain.sum.removeprefix('1')}")


def _roll_id(character: Adventurer) -> str:
    return f"hit-points-{character.id}"


def own_roll(board: Board, character: Adventurer) -> Gain | None:
    roll = board.find(_roll_id(character), HitPointRoll)
    return roll.gain if roll and roll.is_for(character) else None


def die_to_roll(character: Adventurer, calling: AdventurerClass | None) -> int | None:
    """None if the die is not known, the level's gain is fixed, or the sheet has no hit points to add to."""
    if calling is None or character.max_hp is None or calling.at(character.level + 1).fixed_hp is not None:
        return None
    return calling.die


def keep_roll(board: Board, character: Adventurer, gain: Gain) -> Outcome:
    level = character.level + 1
    roll = HitPointRoll(id=_roll_id(character), name=f"{character.name}'s hit points", level=level, gain=gain)
    text = f"{character.name} rolls {gain.hp} hp for level {level} ({gain.sum})."
    return Outcome(board.put(roll), [Event(Audience(warden=True, table=not character.hidden), text, RULE)])


def lacking(calling: AdventurerClass, level: int) -> Lacking:
    row = calling.at(level)
    earlier = [other for other in calling.levels if other.level < level]
    last_rolls = next((other.rolls for other in reversed(earlier) if other.rolls), ())
    # Until one level of a class is known, so is not whether it has spells.
    may_cast = calling.casts or all(other.attack is None for other in calling.levels)
    return Lacking(
        die=calling.die is None and row.fixed_hp is None,
        attack=row.attack is None,
        saves=not row.saves,
        slots=row.slots is None and may_cast,
        rolls=() if row.rolls else last_rolls,
        next_level=calling.at(level + 1).xp is None,
    )


def class_to_fill_in(character: Adventurer, classes: AdventurerClasses) -> AdventurerClass | None:
    """The character's class, or an empty one if it is not known. None if the sheet names none."""
    return classes.of(character) or (
        AdventurerClass(character.calling) if name_key(character.calling) else None
    )


def filled_in(
    calling: AdventurerClass, given: Level, die: int | None, next_level: int | None
) -> AdventurerClass:
    """The class with what the Warden gave for a level, wherever it had nothing."""
    row, above = calling.at(given.level), calling.at(given.level + 1)
    filled = replace(
        row,
        attack=given.attack if row.attack is None else row.attack,
        saves=row.saves or given.saves,
        slots=given.slots if row.slots is None else row.slots,
        rolls=row.rolls or given.rolls,
    )
    if filled != row:
        calling = calling.with_level(filled)
    if next_level and above.xp is None and above.level <= MOST_LEVELS:
        calling = calling.with_level(replace(above, xp=next_level))
    return replace(calling, die=calling.die or die)


def by_the_class(character: Adventurer, calling: AdventurerClass) -> Adventurer:
    """The sheet with the class's numbers for its next level."""
    return advanced(character, calling.at(character.level), calling.at(character.level + 1))


def level_up(
    board: Board,
    who: str,
    next_level: int | None,
    gain: Gain | None = None,
    *,
    calling: AdventurerClass | None = None,
    game: str = "",
    descending: bool = False,
) -> Outcome:
    """Grants the next level, even if it is not yet due. `next_level` is the XP for the one after.

    Attack, saves, spells and skills move only if `calling` is given.
    """
    character = board.get(who, Adventurer)
    if (level := character.level + 1) > MOST_LEVELS:
        raise Refused(f"A character has at most {MOST_LEVELS} levels.")
    after = by_the_class(character, calling) if calling else character
    moved = "; ".join(changes(character, after, game, descending))
    gained = ""
    if gain and gain.hp > 0 and character.max_hp is not None:
        after = replace(after, max_hp=min(character.max_hp + gain.hp, RANGES["max_hp"][1]))
        gained = f", with {gain.hp:,} more hp" + (f" ({gain.sum})" if gain.sum else "")
    event = story_event(
        "level",
        f"{character.name} reaches level {level}{gained}." + (f" Now: {moved}." if moved else ""),
        f"{character.name} reached level {level}.",
        tone="good",
        name=character.name,
        level=level,
    )
    after = replace(after, level=level, hd=level, next_level=next_level)
    return Outcome(board.put(after).without(_roll_id(character)), [replace(event, rule=RULE)])
