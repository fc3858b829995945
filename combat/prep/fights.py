"""A fight prepared ahead, as the Warden edits it: a procedure, and rows of like foes."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Procedure
from campaigns.engine.refusal import Refused
from campaigns.games.mobs import Mob, mobs_in, regrouped
from campaigns.games.mothership.spacers import Cover
from campaigns.models import Campaign
from campaigns.table import registry
from campaigns.table.boards import read_board, write_board
from campaigns.table.models import Plan
from combat.rules.mothership.cover import best_cover, with_best_cover
from combat.rules.old_school.skirmish import Skirmish


class Row(Mob, frozen=True):
    @property
    def key(self) -> str:
        """A hash of the foe, so that a page opened before an edit can never mean another row."""
        return sha256(write_board([self.foe]).encode()).hexdigest()[:12]


class Fight(Struct, frozen=True):
    plan: Plan
    procedure: Procedure[Any, Any]
    cramped: bool
    rows: tuple[Row, ...]
    cover: Cover = Cover.HEAVY  # the best on offer

    def save(self, foes: Sequence[Creature]) -> None:
        self.plan.pieces = write_fight(self.procedure, foes, self.cramped, self.cover)
        self.plan.save()

    def put(self, old: Row | None, new: Mob) -> None:
        """Saves the fight with `new` in place of `old`, or added if `old` is None."""
        rows: list[Mob] = [row for row in self.rows if row is not old]
        if old:
            foe, *rest = regrouped(old.foe, new.foe, [row.foe for row in rows])
            rows = [replace(row, foe=other) for row, other in zip(rows, rest, strict=True)]
            new = replace(new, foe=foe)
        new = replace(new, foe=replace(new.foe, group=new.foe.group or new.foe.name))
        rows.insert(self.rows.index(old) if old else len(rows), new)
        self.save(foes_in(rows))


def foes_in(rows: Sequence[Mob]) -> list[Creature]:
    _refuse_crowd(sum(row.count for row in rows))
    return [foe for row in rows for foe in row.members]


def _refuse_crowd(count: int) -> None:
    if count > limits.CREATURES:
        raise Refused(f"A scene holds at most {limits.CREATURES} creatures.")


def write_fight(
    procedure: Procedure[Any, Any],
    foes: Sequence[Creature],
    cramped: bool = False,
    cover: Cover = Cover.HEAVY,
) -> str:
    _refuse_crowd(len(foes))
    scene = procedure.scene_type(id="scene", name="", procedure=procedure.key)
    if isinstance(scene, Skirmish):
        scene = replace(scene, cramped=cramped)
    board = Board([scene, *(replace(foe, id=f"foe-{n}") for n, foe in enumerate(foes))])
    return write_board(with_best_cover(board, cover))


def fights_of(campaign: Campaign, **where: str) -> list[Fight]:
    """The prepared scenes that are fights in the campaign's present game."""
    fights = []
    for plan in Plan.objects.filter(campaign=campaign, **where):
        board = read_board(plan.pieces)
        if (scene := board.scene) and scene.procedure in registry.systems[campaign.system].fights:
            rows = tuple(Row(mob.foe, mob.count, mob.each_hp) for mob in mobs_in(board.all(Creature)))
            cramped = isinstance(scene, Skirmish) and scene.cramped
            fights.append(Fight(plan, registry.procedures[scene.procedure], cramped, rows, best_cover(board)))
    return fights
