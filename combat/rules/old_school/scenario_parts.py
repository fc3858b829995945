"""What the old-school scenario files share."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from campaigns.engine.conditions import give_condition, run_down
from campaigns.engine.creatures import Side
from campaigns.engine.house_rules import HouseRules, read_house_rules
from campaigns.engine.notation import Edge, parse
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused, prefixed
from campaigns.engine.scenario import (
    ANY_FACE,
    Actor,
    Count,
    Round,
    Scenario,
    Strict,
    cast_names,
    round_output,
)
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.engine.words import listed
from campaigns.games.old_school.adventurers import ABILITIES, SAVES, Adventurer, Attack
from campaigns.games.old_school.arms import WEAPONS, Weapon, weapon_named
from campaigns.games.old_school.spell_lines import HIGHEST_RANK, read_spells
from campaigns.games.old_school.spell_slots import slots_left
from campaigns.games.old_school.spells import Spell
from combat.rules.old_school import settings
from combat.rules.old_school.skirmish import Skirmish

R = TypeVar("R", bound=Round)
Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
SPELL_DICE = {"casting": range(1, 21), "save": range(1, 21), "healing": ANY_FACE}


class AttackLine(Strict, frozen=True):
    """A line of a stat block. All of an actor's are made together."""

    name: str = "Attack"
    damage: str = "1d6"
    count: Annotated[int, Meta(ge=1, le=99)] = 1
    bonus: Number | None = None


class OwnWeapon(Weapon, frozen=True, forbid_unknown_fields=True):
    """One that the file makes up."""


class Condition(Strict, frozen=True):
    name: str
    edge: Edge = Edge.NONE
    rolls: tuple[str, ...] = ()
    rounds: Count = 0

    @property
    def effect(self) -> Effect:
        span = Span.ROUNDS if self.rounds else Span.UNTIL_LIFTED
        return Effect(self.name, self.edge, self.rolls, span, self.rounds)


class Combatant(Actor, frozen=True, kw_only=True):
    side: Side
    group: str = ""
    hp: Count | None = None
    ac: Number = 10
    bonus: Number = 0
    damage_bonus: Number = 0
    npc: bool = False
    weapon: str | OwnWeapon = ""
    attacks: Annotated[tuple[AttackLine, ...], Meta(max_length=20)] = ()
    max_hp: Count | None = None
    calling: str = field(default="", name="class")
    strength: Count | None = None
    intelligence: Count | None = None
    wisdom: Count | None = None
    dexterity: Count | None = None
    constitution: Count | None = None
    charisma: Count | None = None
    save_doom: Count | None = None
    save_ray: Count | None = None
    save_hold: Count | None = None
    save_blast: Count | None = None
    save_spell: Count | None = None
    spells: tuple[str, ...] = ()
    slots: Annotated[tuple[Count, ...], Meta(max_length=HIGHEST_RANK)] = ()
    conditions: tuple[Condition, ...] = ()

    def dice(self, key: str, text: str) -> str:
        with prefixed(f"{self.name}: `{key}`"):
            parse(text)
        return text

    def _weapons(self) -> tuple[Weapon, ...]:
        if self.weapon and self.attacks:
            raise Refused(f"{self.name}: give `weapon` or `attacks`, not both.")
        if isinstance(self.weapon, OwnWeapon):
            self.dice("weapon", self.weapon.damage)
            return (Weapon(**asdict(self.weapon)),)
        weapon = weapon_named(self.weapon)
        if self.weapon and weapon is None:
            known = listed((weapon.name for weapon in WEAPONS), "or")
            raise Refused(f"{self.name}: `weapon` can be {known}, not {self.weapon}.")
        return (weapon,) if weapon else ()

    def _spells(self) -> tuple[Spell, ...]:
        with prefixed(f"{self.name}: `spells`"):
            return read_spells("\n".join(self.spells))

    def sheet(self, **more: Any) -> Adventurer:
        lines = (
            Attack(line.name, self.dice("attacks", line.damage), line.count, line.bonus)
            for line in self.attacks
        )
        most = self.hp if self.max_hp is None else self.max_hp
        if (self.hp or 0) > (most or 0):
            raise Refused(f"{self.name}: `hp` can be at most `max_hp`.")
        sheet = Adventurer(
            id=self.name,
            name=self.name,
            side=self.side,
            group=self.group,
            max_hp=most,
            hp_lost=0 if self.hp is None or most is None else most - self.hp,
            ac=self.ac,
            bonus=self.bonus,
            damage_bonus=self.damage_bonus,
            npc=self.npc,
            weapons=self._weapons(),
            attacks=tuple(lines),
            spells=self._spells(),
            slots=self.slots,
            calling=self.calling,
            **{key: getattr(self, key) for key in (*ABILITIES, *SAVES)},
            **more,
        )
        for condition in self.conditions:
            sheet = give_condition(sheet, condition.effect)
        return sheet


def _house_rules(given: Mapping[str, object]) -> HouseRules:
    return read_house_rules(given, (*settings.SHARED, *settings.MORALE, *settings.SPEED_DICE))


def check_names(who: str, named: Iterable[str | None], names: Collection[str]) -> None:
    for name in named:
        if name is not None and name not in names:
            raise Refused(f"{who}: there is no actor called {name}.")


def play_rounds(
    file: Scenario[Any, R],
    scene: Skirmish,
    sheet: Callable[[Any], Adventurer],
    play: Callable[[Board, R, set[str]], Outcome],
    **usual_output: Any,
) -> dict[str, Any]:
    """Plays each of a file's rounds in this scene, and gives the file's output."""
    names = set(cast_names(file.actors))
    board = Board((replace(scene, rules=_house_rules(file.house_rules)), *map(sheet, file.actors)))
    rounds = []
    for round in file.rounds:
        outcome = play(board, round, names)
        board = run_down(outcome.board, Span.ROUNDS).board
        rounds.append(round_output(outcome, **usual_output))
    return {"actors": _final_actors(board), "rounds": rounds}


def _final_actors(board: Board) -> dict[str, Any]:
    return {
        fighter.name: {"hp": None if fighter.max_hp is None else fighter.hp, "down": fighter.down}
        | (_spells_left(fighter) if fighter.spells else {})
        for fighter in board.all(Adventurer)
    }


def _spells_left(caster: Adventurer) -> dict[str, Any]:
    return {
        "slots": [slots_left(caster, rank) for rank in range(1, len(caster.slots) + 1)],
        "lost": [spell.name for spell in caster.spells if spell.lost],
    }
