"""Turns in an order that the Warden sets, with no roll."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import Event, Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.prompts import Stage
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from combat.rules.old_school import settings
from combat.rules.old_school.skirmish import band_name, bands, fight_on
from combat.rules.old_school.turns import TakingTurns, TurnPlay, TurnScene, TurnView, turn_views


class OrderView(Struct, frozen=True):
    turns: tuple[TurnView, ...]  # during a round
    places: dict[str, str]  # between rounds: each group's key and name, in order


def places(board: Board, scene: TurnScene) -> dict[str, list[Adventurer]]:
    """The groups in the order of the turns last set. Newcomers go to the end."""
    rank = {id: turn for turn, ids in enumerate(scene.turns) for id in ids}
    found = bands(fighter for fighter in board.all(Adventurer) if fighter.present)
    last = len(scene.turns)
    return dict(
        sorted(found.items(), key=lambda place: min(rank.get(fighter.id, last) for fighter in place[1]))
    )


def move(board: Board, key: str, to: int) -> Outcome:
    scene = fight_on(board, TurnScene)
    if not scene.between_rounds:
        raise Refused("The order can change between rounds. Finish this round first.")
    order = places(board, scene)
    if key not in order:
        raise Refused("They are no longer in this fight.")
    moved = order.pop(key)
    turns = list(order.values())
    turns.insert(max(0, to), moved)
    return Outcome(
        board.put(replace(scene, turns=tuple(tuple(fighter.id for fighter in turn) for turn in turns)))
    )


class ByHand(TakingTurns):
    key = "by_hand"
    title = "Order by hand"
    settings = settings.SHARED

    def opening(self, play: TurnPlay) -> Stage:
        return self.pause(play, "Next round" if play.scene.round else "Begin", "Put them in order first.")

    def order(self, play: TurnPlay, dice: Dice) -> tuple[list[list[Adventurer]], Sequence[Event]]:
        """The turns as the Warden set them. Those who are down keep their place, in case they get up."""
        turns = places(play.board, play.scene).values()
        return [[fighter for fighter in turn if fighter.from_round <= play.scene.round] for turn in turns], ()

    def act(self, play: TurnPlay, prompt: str, dice: Dice) -> Outcome:
        """Resolves an action, and ends the turn once all in it have acted.

        Every character has a turn of their own here, which would be many to end by hand.
        """
        outcome = super().act(play, prompt, dice)
        board, scene = outcome.board, outcome.board.get(play.scene.id, TurnScene)
        if prompt not in scene.acted or any(scene.yet_to_act(board)):
            return outcome
        return Outcome(board.put(scene.at_turn(board, scene.turn + 1)), outcome.events)

    def view(self, play: TurnPlay, viewer: Viewer) -> OrderView:
        if not play.scene.between_rounds:
            return OrderView(turn_views(play, viewer.characters), {})
        return OrderView((), {key: band_name(turn) for key, turn in places(play.board, play.scene).items()})


BY_HAND = ByHand()
