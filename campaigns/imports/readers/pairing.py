"""Lists of attacks, and of dice under a label of their own, and which goes with which."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise

from msgspec.structs import replace

from campaigns.games.old_school.adventurers import Attack
from campaigns.imports.readers.damage import dice_in
from campaigns.imports.readers.names import singular

MOST_BLOWS = 24

_JOINT = re.compile(
    r"[()]|[,;&]|/(?!round|turn)|\bor\b|\band\b|(?<=\)) ?\+(?!\d+ ?\()|(?<=\)) (?=\d+ ?[x×] )"
    r"|(?<=[a-z]) \+ (?=\d+ [a-z]{3})|(?:(?<=\d )|(?<=each ))\+ (?=[a-z]+ \(?\d*d\d)",
    re.IGNORECASE,
)
_REPEATED = re.compile(r"(\d*d\d+(?:[+-]\d+)?|\d+-\d+) ?(\()?[x×] ?([2-9])\b(?(2)\))", re.IGNORECASE)
_ADDED = re.compile(r"\+ ?(\d*d\d+ (\w+))")


def pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each attack's own text, and the word or mark before it."""
    depth, start, before = 0, 0, ""
    for joint in _JOINT.finditer(f"{text}{')' * text.count('(')},"):
        if joint[0] in "()":
            depth = max(0, depth + (1 if joint[0] == "(" else -1))
        elif not depth:
            if piece := text[start : joint.start()].strip():
                yield piece, before
            start, before = joint.end(), "or" if before == "or" and not piece else joint[0].lower()


def words(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[^\W\d]{3,}", text.lower())} - {"and"}


def paired(attacks: list[Attack], damage: str, attack_text: str) -> tuple[list[Attack], bool]:
    """Gives "2 claws, bite" the dice of "1d3/1d3/1d6", of "1d3/1d6" or of "1d6 bite, 1d3 claw".

    Also says whether that is the only way to read them.
    """
    parts = _parts(damage, words(attack_text), sum(attack.count for attack in attacks))
    rolled = [part for part in parts if part.damage]
    if any(words(attack.name) & words(part.name) for attack in attacks for part in rolled):
        found, sure = _by_name(attacks, rolled)
    elif len(parts) == len(attacks) or not rolled:
        found, sure = _in_turn(attacks, parts), True
    elif attacks and (len(rolled) == 1 or (len(attacks) == 1 and all(part.instead for part in parts[1:]))):
        found, sure = [replace(attacks[0], damage=part.damage, instead=part.instead) for part in rolled], True
    else:
        found, sure = _blow_by_blow(attacks, parts)
    # In "bite or breath, tail", the tail may go with either or with both.
    return found, sure and not any(
        attack.instead and attack.damage and not following.instead for attack, following in pairwise(found)
    )


def _parts(damage: str, named: set[str], blows: int) -> list[Attack]:
    """The listed dice, each named by all the text around it."""
    # With two claws, "1d4 × 2" is one die for each; and with a hug, "1d6 + 2d6 hug" is two attacks' dice.
    damage = _REPEATED.sub(
        lambda repeat: "/".join([repeat[1]] * int(repeat[3])) if int(repeat[3]) <= blows else repeat[0],
        damage,
    )
    damage = _ADDED.sub(lambda added: f", {added[1]}" if words(added[2]) & named else added[0], damage)
    listed = islice(pieces(damage), MOST_BLOWS)
    return [Attack(piece, dice_in(piece), instead=joint == "or") for piece, joint in listed]


def _in_turn(attacks: list[Attack], parts: list[Attack]) -> list[Attack]:
    return [replace(attack, damage=part.damage) for attack, part in zip(attacks, parts, strict=False)]


def _by_name(attacks: list[Attack], parts: list[Attack]) -> tuple[list[Attack], bool]:
    """Pairs dice with the attacks that they name. Dice that name none go in turn to the other attacks."""
    names = words(" ".join(attack.name for attack in attacks))
    bare = (
        part for part in parts if not words(part.name) & names and not words(re.split("[+(]", part.name)[0])
    )
    chosen = []
    for attack in attacks:
        shared = [len(words(attack.name) & words(part.name)) for part in parts]
        chosen.append(parts[shared.index(max(shared))] if any(shared) else next(bare, Attack("", "")))
    return _in_turn(attacks, chosen), all(part in chosen for part in parts)


def _blow_by_blow(attacks: list[Attack], parts: list[Attack]) -> tuple[list[Attack], bool]:
    """Pairs dice with single blows in order, so that "2 claws" takes two of them."""
    each = (
        replace(attack, instead=attack.instead and not turn)
        for attack in attacks
        for turn in range(attack.count)
    )
    blows = list(islice(each, MOST_BLOWS + 1)) or [Attack("Attack", instead=part.instead) for part in parts]
    runs = (
        list(run) for _, run in groupby(_in_turn(blows, parts), lambda attack: (attack.name, attack.damage))
    )
    agree = all(blow.instead or not part.instead for blow, part in zip(blows, parts, strict=False))
    return [replace(run[0], count=len(run)) for run in runs], agree and len(blows) == len(parts)
