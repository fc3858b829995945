"""The weapons that a new Mothership character can take."""

from functools import partial

from campaigns.engine.pieces import Board
from campaigns.games.mothership.armoury import stock_of
from campaigns.games.mothership.weapon_lines import details, read_weapon
from campaigns.party.rules.making.recipe import Arms


def arms(board: Board) -> Arms:
    stock = stock_of(board).weapons
    listed = [(weapon.name, details(weapon)) for weapon in stock]
    return Arms(listed, partial(read_weapon, stock=stock))
