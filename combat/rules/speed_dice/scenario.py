"""Scenario files for speed dice."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from msgspec.structs import asdict, replace

from campaigns.engine import scenario
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import SHIELD, WEAPONS, Shield
from combat.rules.old_school import scenario_parts
from combat.rules.old_school.armoury import armoury_of
from combat.rules.old_school.stat_lines import read_action
from combat.rules.speed_dice.actions import SHORTEST_CHARGE, Action, Slip
from combat.rules.speed_dice.orders import CountRulings, CountScene
from combat.rules.speed_dice.procedure import SPEED_DICE

# "2", "2+1", "0.5" or "½", with any asterisks after it. Only the whole number is kept.
_HIT_DICE = re.compile(r"(?:([0-9]{1,7})(?:\.[0-9]+| ?[+-] ?[0-9]+)?|½|1/2)\**")
DICE = {"speed": range(1, 21), "attack": range(1, 21), "damage": range(1, 21), "block": range(1, 7)}
DICE |= scenario_parts.SPELL_DICE


class OwnShield(Shield, frozen=True, forbid_unknown_fields=True):
    """One that the file makes up."""


class Actor(scenario_parts.Combatant, frozen=True, kw_only=True):
    hd: scenario.Count | float | str = 1
    shield: bool | OwnShield = False


class Round(scenario.Round, frozen=True, kw_only=True):
    cramped: bool = False


class Declaration(scenario.Strict, frozen=True):
    action: Action
    spell: str = ""
    target: str | None = None
    targets: tuple[str, ...] = ()
    guard: tuple[str, ...] = ()
    distance: scenario.Count = SHORTEST_CHARGE
    mounted: bool = False
    die: str = ""  # the speed dice of one of the Warden's own actions
    combined: str = ""
    partners: tuple[str, ...] = ()  # whom this one invites, whether or not they join
    if_alone: Literal["go", "hold"] = "go"
    interrupted: scenario.Count | None = None  # after this count


def run(raw: dict[str, Any]) -> dict[str, Any]:
    file = scenario.read(raw, scenario.Scenario[Actor, Round])
    scene = CountScene(id="", name="Fight", procedure=SPEED_DICE.key)
    return scenario_parts.play_rounds(file, scene, _sheet, _play, speeds={})


def _sheet(actor: Actor) -> Adventurer:
    shield = Shield(**asdict(actor.shield)) if isinstance(actor.shield, OwnShield) else SHIELD
    if not (found := _HIT_DICE.fullmatch(str(actor.hd).strip())):
        raise Refused(f'{actor.name}: `hd` is written like 2 or "2+1".')
    hd = int(found[1] or 0)
    return actor.sheet(hd=hd, level=hd, shield=shield if actor.shield else None)


def _play(board: Board, round: Round, names: set[str]) -> Outcome:
    declared = scenario.declarations(round, Declaration, names)
    partners: dict[str, list[str]] = {}
    for name, declaration in declared.items():
        scenario_parts.check_names(
            name, (declaration.target, *declaration.targets, *declaration.guard), names
        )
        scenario_parts.check_names(name, declaration.partners, names)
        if declaration.combined:
            partners.setdefault(declaration.combined, []).append(name)
    scene = replace(board.get("", CountScene), cramped=round.cramped)
    own = {
        declaration.die: _speed(name, declaration.die)
        for name, declaration in declared.items()
        if declaration.die
    }
    board = board.put(replace(armoury_of(board), actions=own))
    interrupted = {
        name: declaration.interrupted
        for name, declaration in declared.items()
        if declaration.interrupted is not None
    }
    board = board.put(
        scene, CountRulings(id=f"marks-{scene.round + 1}", name="The count", interrupted=interrupted)
    )
    dice = scenario.scripted_dice(
        round, names, DICE if _has_usual_dice(board) else dict.fromkeys(DICE, scenario.ANY_FACE)
    )
    return scenario.play_round(
        SPEED_DICE, board, dice, lambda prompt: _slip(declared.get(prompt.key), partners)
    )


def _speed(name: str, die: str) -> str:
    try:
        return read_action(f"Action {die}")[1]
    except Refused:
        raise Refused(f'{name}: `die` is written like "d10" or "2d6".') from None


def _has_usual_dice(board: Board) -> bool:
    """Whether the file uses only the usual arms. Any that it makes up may roll dice of any size."""
    return not armoury_of(board).actions and all(
        not (fighter.attacks or fighter.spells)
        and fighter.shield in (None, SHIELD)
        and set(fighter.weapons) <= set(WEAPONS)
        for fighter in board.all(Adventurer)
    )


def _slip(declaration: Declaration | None, partners: Mapping[str, list[str]]) -> Slip | None:
    if declaration is None:
        return None
    several = Action.SPELL if declaration.spell else Action.CLEAVE
    owners = {"spell": Action.SPELL, "targets": several, "guard": Action.BLOCK, "die": Action.OTHER}
    for key, action in owners.items():
        if getattr(declaration, key) and declaration.action is not action:
            raise Refused(f"Only the action `{action}` has `{key}`.")
    return Slip(
        declaration.action,
        target=declaration.target or "",
        targets=declaration.targets,
        guard=declaration.guard,
        distance=declaration.distance,
        mounted=declaration.mounted,
        own=declaration.die,
        partners=tuple(partners.get(declaration.combined, declaration.partners)),
        if_alone=declaration.if_alone,
        spell=declaration.spell,
    )
