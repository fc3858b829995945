"""The weapons that a new old-school character can take."""

from functools import partial

from campaigns.engine.pieces import Board
from campaigns.party.rules.making.recipe import Arms
from combat.rules.old_school.armoury import armoury_of
from combat.rules.old_school.stat_lines import read_weapon


def arms(board: Board) -> Arms:
    armoury = armoury_of(board)
    stock = [(weapon.name, weapon.line) for weapon in armoury.all_weapons.values()]
    return Arms(stock, partial(read_weapon, armoury=armoury))
