"""The rules of souls: what death, a miracle, a rune, a ritual or trickery does to a life and its soul."""

import re
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace


class Nature(StrEnum):
    MORTAL = "mortal"
    FAIRY = "fairy"
    DEMI_FEY = "demi-fey"


class Soul(StrEnum):
    NONE = "none"
    PRESENT = "present"
    AFTERLIFE = "afterlife"
    LOST = "lost"


class Fate(StrEnum):
    """Something that can happen to a life or its soul."""

    DIE = "die"
    RESURRECT = "resurrect"
    UNRAVEL_DEATH = "unravel_death"
    GAIN_SOUL = "gain_soul"
    LOSE_SOUL = "lose_soul"


class Result(StrEnum):
    DONE = "done"
    FAILS = "fails"
    ASK = "ask"


class Life(Struct, frozen=True):
    nature: Nature
    alive: bool
    soul: Soul


class Ruling(Struct, frozen=True):
    result: Result
    life: Life  # afterwards
    why: str  # as secret as the soul


_FEY_KINDREDS = {
    "elf": Nature.FAIRY,
    "elve": Nature.FAIRY,
    "grimalkin": Nature.FAIRY,
    "woodgrue": Nature.DEMI_FEY,
}


def nature_of(kindred: str) -> Nature:
    """Mortal, unless the kindred is known to be fey."""
    words = (word.removesuffix("s") for word in re.split(r"[\s(,]+", kindred.strip().lower()))
    return next((_FEY_KINDREDS[word] for word in words if word in _FEY_KINDREDS), Nature.MORTAL)


def born(nature: Nature) -> Life:
    return Life(nature, True, Soul.PRESENT if nature is Nature.MORTAL else Soul.NONE)


def rule_on(life: Life, fate: Fate) -> Ruling:
    """What the rules say happens when this fate meets this life."""
    if obstacle := _obstacle(life, fate):
        return Ruling(Result.FAILS, life, obstacle)
    if fate is Fate.RESURRECT and life.soul is Soul.LOST:
        return Ruling(Result.ASK, life, "The soul is lost, and nobody knows where it went.")
    return Ruling(Result.DONE, granted(life, fate), _consequence(life, fate))


def granted(life: Life, fate: Fate) -> Life:
    """The life after the fate has worked, whether the rules or the Warden said that it does."""
    match fate:
        case Fate.DIE:
            return replace(life, alive=False, soul=Soul.AFTERLIFE if life.soul is Soul.PRESENT else life.soul)
        case Fate.RESURRECT:
            return replace(life, alive=True, soul=Soul.NONE if life.soul is Soul.NONE else Soul.PRESENT)
        case Fate.UNRAVEL_DEATH:
            return replace(life, alive=True)
        case Fate.GAIN_SOUL:
            return replace(life, nature=Nature.MORTAL, soul=Soul.PRESENT)
        case Fate.LOSE_SOUL:
            return replace(life, soul=Soul.LOST)


def for_the_dead(fate: Fate) -> bool:
    return fate in (Fate.RESURRECT, Fate.UNRAVEL_DEATH)


def _obstacle(life: Life, fate: Fate) -> str:
    """Why the fate cannot work on this life, or "" if it can."""
    if life.alive == for_the_dead(fate):
        return "Only the dead can be raised." if life.alive else "It is too late: they are dead."
    if fate is Fate.RESURRECT and life.soul in (Soul.NONE, Soul.PRESENT):
        return "No soul has gone on, so the miracle has nothing to call home."
    if fate is Fate.GAIN_SOUL and life.nature is Nature.MORTAL:
        return "The ritual gives a soul only to the fey."
    if fate is Fate.LOSE_SOUL and life.soul is not Soul.PRESENT:
        return "They have no soul with them to take."
    return ""


def _consequence(life: Life, fate: Fate) -> str:
    match fate, life.soul:
        case Fate.DIE, Soul.PRESENT:
            return "The soul departs for the afterlife."
        case Fate.DIE, Soul.NONE:
            return "With no soul, there is no afterlife and no ghost."
        case Fate.DIE, _:
            return "The soul was already gone, and stays where it is."
        case Fate.RESURRECT, _:
            return "The soul comes home from the afterlife."
        case Fate.UNRAVEL_DEATH, Soul.NONE | Soul.PRESENT:
            return "They come back whole."
        case Fate.UNRAVEL_DEATH, _:
            return "The body wakes, but the soul does not return: they live on soulless."
        case Fate.GAIN_SOUL, _:
            return "They become mortal, with a soul, and begin to age."
        case _:
            return "The soul is taken, and lost."
