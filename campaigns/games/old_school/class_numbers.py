"""Reading and writing one thing about a class: its XP, Hit Die, saves, spells or a skill's chance."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.notation import parse
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import OwnRoll
from campaigns.games.old_school.adventurers import SAVES, flip_scale
from campaigns.games.old_school.arms import name_key
from campaigns.games.old_school.classes import (
    LARGEST_DIE,
    MOST_RANKS,
    MOST_SLOTS,
    MOST_XP,
    SHORT,
    Kindred,
)
from campaigns.games.pasted_tables import plain


def read_whole(text: str, least: int, most: int, what: str) -> int:
    digits = re.sub(r"(?<=\d)[,. ](?=\d{3}(?!\d))", "", text)
    if not (re.fullmatch(r"[+-]?[0-9]{1,9}", digits) and least <= int(digits) <= most):
        raise Refused(f"{what} is a whole number from {least:,} to {most:,}, not “{text}”.")
    return int(digits)


def read_xp(text: str) -> int:
    return read_whole(plain(text).lower().removesuffix("xp").strip(), 0, MOST_XP, "XP")


def read_die(text: str) -> int:
    """The sides of "d8", "1d8" or "8"."""
    if not (found := re.fullmatch(r"(?:1? ?d)?([0-9]{1,3})", plain(text), re.IGNORECASE)):
        raise Refused(f"A Hit Die is one die, such as d8, not “{text}”.")
    return read_whole(found[1], 1, LARGEST_DIE, "A Hit Die's size")


def read_attack(text: str, thac0: bool = False) -> int:
    """A bonus from "+2" or "17 [+2]". A number with no sign is a THAC0 if `thac0`."""
    text = plain(text)
    if bracketed := re.search(r"[\[(] ?([+-]?[0-9]+) ?[\])]", text):
        text, thac0 = bracketed[1], False
    if thac0 and text[:1].isdecimal():
        return flip_scale(read_whole(text, 0, 99, "THAC0"))
    return read_whole(text, -80, 99, "An attack bonus")


def read_saves(text: str) -> tuple[int, ...]:
    """Five numbers, each of which may follow its letter: "D12 W13 P14 B15 S16"."""
    if len(numbers := re.findall(r"[0-9]+", text)) != len(SAVES):
        raise Refused(f"Give all five saves in the sheet's order, such as 12 13 14 15 16, not “{text}”.")
    return tuple(read_whole(number, 1, 20, "A save") for number in numbers)


def read_slots(text: str) -> tuple[int, ...]:
    """The spells of each rank, as in "2+1", "2/1" or "2 1 -"."""
    parts = re.findall(r"[^\s+/,;]+", re.sub(r"(?<=\d)-(?=\d)", " ", plain(text)))
    if len(parts) > MOST_RANKS:
        raise Refused(f"Spells have at most {MOST_RANKS} ranks.")
    slots = [
        0 if part.lower() in ("-", "none") else read_whole(part, 0, MOST_SLOTS, "A number of spells")
        for part in parts
    ]
    while slots and not slots[-1]:
        slots.pop()
    return tuple(slots)


def write_slots(slots: Sequence[int]) -> str:
    return "+".join(map(str, slots)) or "0"


def read_chance(name: str, text: str, like: OwnRoll | None = None) -> OwnRoll:
    """A skill from "87%", "2 in 6", "1-2", "5+" or "2d6 under 7". A bare number is read `like` another."""
    text = plain(text).lower()
    if like and text.isdecimal():
        return replace(like, target=read_whole(text, 0, 999, name))
    if found := re.fullmatch(r"([0-9]{1,3})(?:[ -]?in[ -]?|/)([1-9][0-9]{0,2})", text):
        return OwnRoll(name, f"1d{found[2]}", int(found[1]), under=True)
    if found := re.fullmatch(r"1-([1-6])", text):
        return OwnRoll(name, "1d6", int(found[1]), under=True)
    if found := re.fullmatch(r"([0-9]{1,3}) ?([%+]?)", text):
        percent = found[2] == "%" or (not found[2] and int(found[1]) > 6)
        return OwnRoll(name, "1d100" if percent else "1d6", int(found[1]), under=percent)
    if found := re.fullmatch(r"(.+) (under|over) ([0-9]{1,3})", text):
        return OwnRoll(name, str(parse(found[1])), int(found[3]), under=found[2] == "under")
    raise Refused(f"{name}: write its chance like 20%, 2 in 6, 5+ or 2d6 over 7, not “{text}”.")


def write_chance(roll: OwnRoll) -> str:
    match roll.dice, roll.under:
        case _ if roll.target is None:
            return ""
        case "1d100", True:
            return f"{roll.target}%"
        case "1d6", _:
            return f"{roll.target} in 6" if roll.under else f"{roll.target}+"
    return f"{roll.dice} {'under' if roll.under else 'over'} {roll.target}"


def read_primes(text: str) -> tuple[str, ...]:
    primes = []
    for word in re.findall(r"[^\W\d_]+", text.lower()):
        if found := [ability for ability in SHORT if len(word) > 2 and ability.startswith(word)]:
            primes += found
        elif word not in ("and", "or", "none"):
            raise Refused(f"“{word}” is not an ability. They are {', '.join(SHORT.values())}.")
    return tuple(dict.fromkeys(primes))


def read_kindred(line: str) -> Kindred:
    """A name, and any change to XP: "Human +10%"."""
    found = re.fullmatch(r"(.*?)[ ,:(]*(?:([+-]? ?[0-9]+) ?%(?: ?xp)?\)?)?", plain(line), re.IGNORECASE)
    if not (found and name_key(found[1]) and len(found[1]) <= limits.NAME):
        raise Refused(f"“{line}” needs a name of at most {limits.NAME} characters, as in “Human +10%”.")
    return Kindred(found[1], read_whole((found[2] or "0").replace(" ", ""), -50, 100, "A kindred's XP in %"))


def write_kindred(kindred: Kindred) -> str:
    return f"{kindred.name} {kindred.xp_percent:+}%" if kindred.xp_percent else kindred.name
