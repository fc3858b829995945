"""Morale as initiative: a roll at the top of every round, and then turns."""

from collections.abc import Sequence

from msgspec import Struct

from campaigns.engine.creatures import Side
from campaigns.engine.dice import Dice
from campaigns.engine.events import Event, Viewer
from campaigns.engine.prompts import Stage
from campaigns.engine.words import percent
from campaigns.games.old_school.adventurers import Adventurer
from combat.rules.morale.initiative import chance_of_first, roll_order
from combat.rules.morale.modifiers import (
    MODIFIERS,
    Modifier,
    RoundModifiers,
    in_force,
    modifiers_for,
    noticed,
)
from combat.rules.old_school import settings
from combat.rules.old_school.rout import known_morale
from combat.rules.old_school.skirmish import band_name, bands, fighters, foes_entered
from combat.rules.old_school.turns import TakingTurns, TurnPlay, TurnView, turn_views


class ModifierRow(Struct, frozen=True):
    modifier: Modifier
    size: int
    noticed: bool = False


class Claimant(Struct, frozen=True):
    id: str
    name: str
    claim: str  # the one that is waiting, if any
    personal: int


class MoraleView(Struct, frozen=True):
    turns: tuple[TurnView, ...]
    between_rounds: bool
    won: bool  # no foe stands, so there is nothing to roll against
    ticks: tuple[ModifierRow, ...]  # for the next roll; players get only those in force
    total: int
    claimants: tuple[Claimant, ...]
    claimable: tuple[Modifier, ...]
    each_rolls: bool
    surprise: str = ""
    odds: tuple[str, ...] = ()


class MoraleInitiative(TakingTurns):
    key = "morale"
    title = "Morale as initiative"
    by_sides = True
    settings = (*settings.MORALE, *settings.SHARED)

    def opening(self, play: TurnPlay) -> Stage:
        # One label, surprise or not: it is the Warden's secret until the round opens.
        return self.pause(play, "Roll initiative", "Tick whatever bears on their nerve.")

    def order(self, play: TurnPlay, dice: Dice) -> tuple[list[list[Adventurer]], Sequence[Event]]:
        modifiers = modifiers_for(play.board, play.scene.round)
        sizes = in_force(play.board, play.scene, modifiers)
        return roll_order(fighters(play.board, play.scene), modifiers, sizes, play.rules, dice)

    def view(self, play: TurnPlay, viewer: Viewer) -> MoraleView:
        scene, board = play.scene, play.board
        modifiers = modifiers_for(board, scene.round + 1)
        sizes, seen = in_force(board, scene, modifiers), noticed(board, scene)
        shown = MODIFIERS if viewer.is_warden else sizes
        total, foes = sum(sizes.values()), foes_entered(board)
        return MoraleView(
            turns=() if scene.between_rounds else turn_views(play, viewer.characters),
            between_rounds=scene.between_rounds,
            won=bool(foes) and not any(foe.standing for foe in foes),
            ticks=tuple(ModifierRow(MODIFIERS[key], sizes.get(key, 0), key in seen) for key in shown),
            total=total,
            claimants=tuple(
                _claimant(fighter, modifiers)
                for fighter in board.all(Adventurer)
                if fighter.side is Side.PARTY and fighter.standing and viewer.acts_for(fighter.id)
            ),
            claimable=tuple(modifier for modifier in MODIFIERS.values() if modifier.claim),
            each_rolls=play.rules[settings.MORALE_MODE] == "players",
            surprise=(modifiers.surprise or "") if viewer.is_warden else "",
            odds=_odds(play, total) if viewer.is_warden and not modifiers.surprise else (),
        )


def _claimant(fighter: Adventurer, modifiers: RoundModifiers) -> Claimant:
    waiting = MODIFIERS[modifiers.claims[fighter.id]].claim if fighter.id in modifiers.claims else ""
    return Claimant(fighter.id, fighter.name, waiting, modifiers.personal.get(fighter.id, 0))


def _odds(play: TurnPlay, modifier: int) -> tuple[str, ...]:
    foes = bands(
        fighter for fighter in play.board.all(Adventurer) if fighter.side is Side.FOES and fighter.standing
    )
    scores = [
        (morale, band_name(group)) for group in foes.values() if (morale := known_morale(group)) is not None
    ]
    if play.rules[settings.MORALE_MODE] != "groups":
        scores = sorted(scores)[-1:]
    return tuple(
        f"{name}: morale {morale}, beaten {percent(float(chance_of_first(modifier, morale, play.rules)))}"
        " of the time"
        for morale, name in scores
    )


MORALE = MoraleInitiative()
