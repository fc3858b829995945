"""Whether a spell can be cast, at whom, and what it costs."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.conditions import edge_for
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.notation import parse
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.engine.words import percent
from campaigns.games.old_school.adventurers import SAVES, Adventurer
from campaigns.games.old_school.spell_slots import slots_left
from campaigns.games.old_school.spells import Spell
from combat.rules.old_school import blows, settings
from combat.rules.old_school.abilities import casting_bonus


def playable(spell: Spell) -> Spell:
    """The spell without any part that cannot be played, as one from an edited archive may have."""
    damage = _dice_or_nothing(spell.damage)
    return replace(
        spell,
        damage=damage,
        healing="" if damage else _dice_or_nothing(spell.healing),
        targets=max(1, spell.targets),
        save=spell.save if spell.save in SAVES else "",
    )


def _dice_or_nothing(text: str) -> str:
    try:
        return str(parse(text)) if text else ""
    except Refused:
        return ""


def rolls_to_cast(rules: HouseRules) -> bool:
    return rules[settings.CASTING] == "roll"


def why_not(caster: Adventurer, spell: Spell, rules: HouseRules) -> str:
    """Why the spell cannot be cast now, or "" if it can."""
    if rolls_to_cast(rules):
        return "Lost until a night's rest." if spell.lost else ""
    return f"No rank {spell.rank} slot is left." if slots_left(caster, spell.rank) == 0 else ""


def number_to_cast(spell: Spell, rules: HouseRules) -> int:
    return int(rules[settings.CASTING_NUMBER]) + int(rules[settings.CASTING_PER_RANK]) * spell.rank


def cost_in_words(board: Board, caster: Adventurer, spell: Spell, rules: HouseRules) -> str:
    """For a button: the slots that are left, or the chance to cast."""
    if not rolls_to_cast(rules):
        return "" if (left := slots_left(caster, spell.rank)) is None else f"{left} left"
    least = number_to_cast(spell, rules) - casting_bonus(board, caster).size
    once = min(20, max(0, 21 - least)) / 20
    return f"{percent(blows.with_edge(once, edge_for(caster, 'casting').edge))} to cast"


def paid_for(spell: Spell, rules: HouseRules) -> Spell:
    """The spell once a slot has gone on it."""
    return spell if rolls_to_cast(rules) or spell.rank < 1 else replace(spell, cast=spell.cast + 1)


def needs_a_target(spell: Spell) -> bool:
    return bool(spell.damage or spell.healing or spell.save)


def most_targets(spell: Spell) -> int | None:
    """None for a spell with nothing to work out and no number, whose targets are only named."""
    return spell.targets if needs_a_target(spell) or spell.targets > 1 else None


def check_targets(board: Board, spell: Spell, named: Sequence[str], field: str) -> None:
    if (most := most_targets(spell)) and len(named) > most:
        raise Refused(f"{spell.name} takes up to {most}, not {len(named)}.", field)
    if len(set(named)) < len(named):
        raise Refused(f"{spell.name} needs different targets.", field)
    for id in named:
        if not ((target := board.find(id, Adventurer)) and target.present):
            raise Refused("That target is not here.", field)
