"""What cover a scene offers, and what firing does to it."""

from campaigns.engine.house_rules import Setting
from campaigns.engine.pieces import Board, Piece
from campaigns.games.mothership.spacers import Cover

RULE = "mothership#cover"

FIRING_FROM_COVER = Setting(
    "firing_from_cover",
    "Someone who fires from cover",
    {"keeps": "Keeps its protection", "exposed": "Is exposed for the rest of the round"},
    RULE,
)

BEST_COVER = {
    Cover.HEAVY: "Any",
    Cover.LIGHT: "Light at best",
    Cover.INSIGNIFICANT: "Insignificant at best",
    Cover.NONE: "None",
}


class SceneCover(Piece, frozen=True, kw_only=True, tag="scene_cover"):
    """The best cover that the party can take in this scene."""

    id: str = "scene-cover"
    name: str = "The scene's cover"
    best: Cover

    @property
    def transient(self) -> bool:
        return True


def best_cover(board: Board) -> Cover:
    """Any cover is to be had until the Warden says otherwise."""
    return next((said.best for said in board.all(SceneCover)), Cover.HEAVY)


def with_best_cover(board: Board, best: Cover) -> Board:
    board = board.without(*(said.id for said in board.all(SceneCover)))
    return board if best is Cover.HEAVY else board.put(SceneCover(best=best))


def is_offered(cover: Cover, best: Cover) -> bool:
    kinds = list(Cover)
    return kinds.index(cover) <= kinds.index(best)


def cover_here(best: Cover) -> str:
    if best is Cover.HEAVY:
        return "There is cover of every kind here."
    return "There is no cover here." if best is Cover.NONE else f"The best cover here is {best}."
