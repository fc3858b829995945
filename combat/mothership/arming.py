"""The weapons that a new Mothership character can take."""

from campaigns.engine.pieces import Board
from campaigns.games.mothership.weapon_lines import read_weapon
from campaigns.party.rules.making.recipe import Arms


def arms(board: Board) -> Arms:
    return Arms((), read_weapon)
