"""The fields and buttons of a Mothership slip."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from campaigns.engine.conditions import edge_for
from campaigns.engine.creatures import Side
from campaigns.engine.notation import Edge
from campaigns.engine.prompts import Field, Option
from campaigns.engine.words import counted, listed, percent
from campaigns.games.mothership.checks import pass_chance
from campaigns.games.mothership.spacers import SAVES, SKILL_BONUSES, STATS, Cover, Spacer, Weapon, WoundType
from campaigns.games.mothership.weapon_lines import spares, traits
from combat.rules.mothership.cover import cover_here, is_offered
from combat.rules.mothership.damage import COVER
from combat.rules.mothership.declarations import (
    ELSEWHERE,
    MOVE_ONLY,
    OTHER,
    arms,
    attack_with,
    reloading,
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


def fields(spacer: Spacer, standing: Mapping[Side, tuple[Option, ...]], best: Cover) -> tuple[Field, ...]:
    """`best` is the best cover that the scene offers. The Warden's foes are not held to it."""
    if spacer.side is Side.PARTY:
        return _fields(spacer, standing[Side.FOES], standing[Side.PARTY], best)
    return _fields(spacer, standing[Side.PARTY], standing[Side.FOES], Cover.HEAVY)


# Cached, since every tap at a table asks for all its prompts again.
@lru_cache(maxsize=1024)
def _fields(
    spacer: Spacer, enemies: tuple[Option, ...], allies: tuple[Option, ...], best: Cover
) -> tuple[Field, ...]:
    party = spacer.side is Side.PARTY
    allies = tuple(ally for ally in allies if not party or ally.value != spacer.id)
    single = tuple(attack_with(weapon) for weapon in arms(spacer) if weapon.targets <= 1)
    wide = tuple(attack_with(weapon) for weapon in arms(spacer) if weapon.targets > 1)
    reloads = [_reload(weapon) for weapon in spacer.weapons if weapon.can_reload]
    actions = (
        *(_attack(spacer, weapon) for weapon in arms(spacer)),
        *reloads,
        Option(OTHER, "Something else"),
        Option(MOVE_ONLY, "Only move, or wait"),
    )
    first = next(action.value for action in actions if not action.unavailable)
    aimed, rolled = ("action", *single), ("action", *single, *wide, OTHER)
    only_enemy = (enemies[0].value,) if len(enemies) == 1 else ()
    several = Field("targets", "Targets", "many", enemies, only_enemy, ("action", *wide), required=False)
    caught = Field(
        "allies",
        "Also catches",
        "many",
        allies,
        when=several.when,
        hint="Those of your own side who are in the way.",
        required=False,
        folded=True,
        size="small",
    )
    return (
        Field("action", "Action", options=actions, default=(first if enemies else OTHER,)),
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
            passes_on=party,
        ),
        *([several] if wide else []),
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
            _moves(spacer, best),
            ("",),
            hint="" if best is Cover.HEAVY else cover_here(best),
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
            options=(Option("", "No"), *allies),
            default=("",),
            when=aimed,
            hint="Attack one of your own side instead.",
            required=False,
            folded=True,
            size="small",
        ),
        *([caught] if wide else []),
    )


def priority_field(spacer: Spacer) -> Field:
    conditioned = edge_for(spacer, "priority", *spacer.roll_names("speed"))
    odds = "A Speed check" if spacer.speed is None else percent(pass_chance(spacer.speed, conditioned.edge))
    return Field(
        "priority", "Try for Priority", "flag", hint=f"{odds} to go first{conditioned.note}, or +1 Stress"
    )


def _attack(spacer: Spacer, weapon: Weapon) -> Option:
    edge = edge_for(spacer, "attack", *spacer.roll_names("combat")).edge
    # Its Wounds and the conditions' names are on the sheet and in the sum; a button has no room for them.
    hints = [weapon.damage, *traits(replace(weapon, wound=WoundType.NONE, wound_edge=Edge.NONE))]
    if weapon.left is not None:
        hints.append(counted(weapon.left, "shot"))
    if spacer.combat is not None:
        hints.append(f"{percent(pass_chance(spacer.combat, edge))} to hit{edge.mark}")
    return Option(
        attack_with(weapon),
        weapon.name,
        ", ".join(hints),
        unavailable="Empty" if weapon.empty else "",
        meaning=f"{weapon.name} on {weapon.targets}" if weapon.targets > 1 else "",
    )


def _reload(weapon: Weapon) -> Option:
    hint = ", ".join([f"Back to {counted(weapon.shots or 0, 'shot')}", *spares(weapon)])
    return Option(reloading(weapon), f"Reload {weapon.name}", hint)


def _moves(spacer: Spacer, best: Cover) -> tuple[Option, ...]:
    covers = (
        Option(cover.value, cover.capitalize(), f"AP {points}" + (f", reduction {less}" if less else ""))
        for cover, (points, less) in COVER.items()
        if is_offered(cover, best)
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
    conditioned = edge_for(spacer, "attack", *spacer.roll_names("combat"), chosen=edge)
    chance = pass_chance(spacer.combat + bonus, conditioned.edge)
    return f"{opening}, an attack has {percent(chance)} to hit."
