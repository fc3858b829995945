"""Scenario files for morale as initiative."""

from typing import Any

from msgspec.structs import replace

from campaigns.engine import scenario
from campaigns.engine.creatures import Side
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.prompts import Stage
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer, Attack
from combat.rules.morale.modifiers import next_modifiers
from combat.rules.morale.procedure import MORALE, MoraleInitiative
from combat.rules.old_school import scenario_parts
from combat.rules.old_school.procedure import PARTY
from combat.rules.old_school.settings import MORALE_MODE
from combat.rules.old_school.turns import CAST, TurnAction, TurnPlay, TurnScene

DICE = {"initiative": range(1, 7), "attack": range(1, 21), "damage": scenario.ANY_FACE}
DICE |= scenario_parts.SPELL_DICE


class Actor(scenario_parts.Combatant, frozen=True, kw_only=True):
    damage: str | int | None = None
    morale: scenario.Count | None = None
    leader: bool = False
    mindless: bool = False


class Round(scenario.Round, frozen=True, kw_only=True):
    modifier: scenario_parts.Number = 0
    surprise: Side | None = None
    cramped: bool = False
    acting: tuple[str, ...] = ()


class Declaration(scenario.Strict, frozen=True):
    attack: str | None = None
    spell: str = ""
    targets: tuple[str, ...] = ()
    modifier: scenario_parts.Number = 0


def run(raw: dict[str, Any]) -> dict[str, Any]:
    file = scenario.read(raw, scenario.Scenario[Actor, Round])
    scene = TurnScene(id="", name="Fight", procedure=MORALE.key)
    return scenario_parts.play_rounds(file, scene, _sheet, _play, order=[])


def _sheet(actor: Actor) -> Adventurer:
    sheet = actor.sheet(morale=actor.morale, leader=actor.leader, mindless=actor.mindless)
    if not sheet.weapons and not sheet.attacks:
        damage = actor.dice("damage", "1d6" if actor.damage is None else str(actor.damage))
        return replace(sheet, attacks=(Attack("weapon", damage),))
    if actor.damage is not None:
        raise Refused(f"{actor.name}: `damage` cannot go with `weapon` or `attacks`.")
    return sheet


class _InOrder(MoraleInitiative):
    """Morale initiative in which, within a turn, those named in `acting` go first and in that order."""

    def __init__(self, acting: tuple[str, ...]) -> None:
        self.places = {name: place for place, name in enumerate(acting)}

    def stage(self, play: TurnPlay) -> Stage:
        stage = super().stage(play)
        prompts = sorted(stage.prompts, key=lambda prompt: self.places.get(prompt.key, len(self.places)))
        return replace(stage, prompts=tuple(prompts))


def _play(board: Board, round: Round, names: set[str]) -> Outcome:
    declared = scenario.declarations(round, Declaration, names)
    each_rolls = board.get("", TurnScene).rules[MORALE_MODE] == "players"
    for name, declaration in declared.items():
        scenario_parts.check_names(name, [declaration.attack, *declaration.targets], names)
        if (declaration.attack and declaration.spell) or (declaration.targets and not declaration.spell):
            raise Refused(f"{name}: give `attack`, or else `spell` with its `targets`.")
        if declaration.modifier and not (each_rolls and board.get(name, Adventurer).side is Side.PARTY):
            raise Refused(
                f"{name}: only the party has its own `modifier`, and only in `players` mode."
                " Use the round's `modifier`."
            )
    scenario_parts.check_names("`acting`", round.acting, names)
    board = board.put(replace(board.get("", TurnScene), cramped=round.cramped))
    modifiers = replace(
        next_modifiers(board),
        sizes={"other": round.modifier},
        personal={name: declaration.modifier for name, declaration in declared.items()},
        surprise=round.surprise,
    )
    deeds = {
        name: TurnAction(target=declaration.attack)
        if declaration.attack
        else TurnAction(CAST.value, spell=declaration.spell, targets=declaration.targets)
        for name, declaration in declared.items()
        if declaration.attack or declaration.spell
    }
    dice = scenario.scripted_dice(round, names | {PARTY}, DICE)
    return scenario.play_round(
        _InOrder(round.acting), board.put(modifiers), dice, lambda prompt: deeds.get(prompt.key)
    )
