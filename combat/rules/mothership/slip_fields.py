"""The fields and buttons of a Mothership slip."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from campaigns.engine.creatures import Side
from campaigns.engine.notation import Edge
from campaigns.engine.prompts import Field, Option
from campaigns.engine.words import listed, percent
from campaigns.games.mothership.checks import pass_chance
from campaigns.games.mothership.spacers import SAVES, SKILL_BONUSES, STATS, Cover, Spacer, Weapon
from combat.rules.mothership.damage import COVER
from combat.rules.mothership.declarations import (
    ELSEWHERE,
    MOVE_ONLY,
    OTHER,
    arms,
    attack_with,
)

_CHECKS = (Option("", "No check"), *(Option(stat, stat.capitalize()) for stat in (*STATS, *SAVES)))
_EDGES = {Edge.ADVANTAGE: "Advantage [+]", Edge.DISADVANTAGE: "Disadvantage [-]"}


def targets(spacers: Sequence[Spacer], doing: Mapping[str, str]) -> dict[Side, tuple[Option, ...]]:
    """Everyone standing, by side. The hints are public: cover, and what they have declared in the open."""
    options: dict[Side, list[Option]] = {side: [] for side in Side}
    for spacer in spacers:
        if spacer.standing:
            hints = [
                f"{spacer.cover} cover" if spacer.cover is not Cover.NONE else "",
                doing.get(spacer.id, ""),
            ]
            options[spacer.side].append(Option(spacer.id, spacer.name, "; ".join(filter(None, hints))))
    return {side: tuple(found) for side, found in options.items()}


def fields(spacer: Spacer, standing: Mapping[Side, tuple[Option, ...]]) -> tuple[Field, ...]:
    return _fields(
        spacer, standing[Side.FOES if spacer.side is Side.PARTY else Side.PARTY], standing[spacer.side]
    )


# Cached, since every tap at a table asks for all its prompts again.
@lru_cache(maxsize=1024)
def _fields(spacer: Spacer, enemies: tuple[Option, ...], allies: tuple[Option, ...]) -> tuple[Field, ...]:
    party = spacer.side is Side.PARTY
    attacks = tuple(attack_with(weapon) for weapon in arms(spacer))
    actions = (
        *(Option(attack_with(weapon), weapon.name, _weapon_hint(spacer, weapon)) for weapon in arms(spacer)),
        Option(OTHER, "Something else"),
        Option(MOVE_ONLY, "Only move, or wait"),
    )
    aimed, rolled = ("action", *attacks), ("action", *attacks, OTHER)
    only_enemy = (enemies[0].value,) if len(enemies) == 1 else ()
    return (
        Field("action", "Action", options=actions, default=(attacks[0] if enemies else OTHER,)),
        Field(
            "target",
            "Target",
            "one",
            enemies,
            only_enemy,
            aimed,
            required=False,
            spread="Spread over the party",
            sends=not party,
        ),
        Field(
            "text",
            "What?",
            "text",
            when=("action", OTHER),
            hint="Optional. You can say it aloud at the reveal.",
        ),
        Field(
            "check",
            "Check",
            "one",
            _CHECKS,
            ("",),
            ("action", OTHER),
            required=False,
            folded=True,
            size="small",
        ),
        Field(
            "move",
            "Move or take cover" if party else "Move",
            "one",
            _moves(spacer),
            ("",),
            required=False,
            folded=not party,
            size="small",
        ),
        *([priority_field(spacer)] if party else []),
        Field(
            "skill",
            "Skill",
            "one",
            _skills(spacer),
            ("0",),
            rolled,
            required=False,
            folded=not spacer.skills,
            size="small",
        ),
        Field(
            "edge",
            "Advantage",
            "one",
            _edges(spacer),
            ("",),
            rolled,
            required=False,
            folded=True,
            size="small",
        ),
        Field(
            "ally",
            "Friendly fire",
            options=(Option("", "No"), *(ally for ally in allies if not party or ally.value != spacer.id)),
            default=("",),
            when=aimed,
            hint="Attack one of your own side instead.",
            required=False,
            folded=True,
            size="small",
        ),
    )


def priority_field(spacer: Spacer) -> Field:
    odds = "A Speed check" if spacer.speed is None else percent(pass_chance(spacer.speed))
    return Field("priority", "Try for Priority", "flag", hint=f"{odds} to go first, or +1 Stress")


def _weapon_hint(spacer: Spacer, weapon: Weapon) -> str:
    odds = "" if spacer.combat is None else f"{percent(pass_chance(spacer.combat))} to hit"
    traits = [
        weapon.damage,
        "melee" if weapon.melee else "",
        "anti-armour" if weapon.anti_armor else "",
        odds,
    ]
    return ", ".join(filter(None, traits))


def _moves(spacer: Spacer) -> tuple[Option, ...]:
    covers = (
        Option(cover.value, cover.capitalize(), f"AP {points}" + (f", reduction {less}" if less else ""))
        for cover, (points, less) in COVER.items()
    )
    leave = [Option(Cover.NONE.value, "Leave cover")] if spacer.cover is not Cover.NONE else []
    return (Option("", "Stay"), *covers, *leave, Option(ELSEWHERE, "Elsewhere"))


def _skills(spacer: Spacer) -> tuple[Option, ...]:
    bonuses = (
        Option(
            str(bonus),
            f"+{bonus}",
            listed(skill.name for skill in spacer.skills if skill.bonus == bonus),
            note=_attack_odds(spacer, "With it", bonus),
        )
        for bonus in SKILL_BONUSES
    )
    return (Option("0", "None"), *bonuses)


def _edges(spacer: Spacer) -> tuple[Option, ...]:
    edges = (
        Option(edge.value, label, note=_attack_odds(spacer, "Before any skill", edge=edge))
        for edge, label in _EDGES.items()
    )
    return (Option("", "Neither"), *edges)


def _attack_odds(spacer: Spacer, opening: str, bonus: int = 0, edge: Edge = Edge.NONE) -> str:
    if spacer.combat is None:
        return ""
    return f"{opening}, an attack has {percent(pass_chance(spacer.combat + bonus, edge))} to hit."
