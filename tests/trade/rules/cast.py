"""A party, a merchant and the shortest way through a bargain."""

from campaigns.engine.dice import ScriptedDice
from campaigns.engine.events import Role, Viewer
from campaigns.engine.journal_pieces import Ref
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Play
from campaigns.games.money import BX
from campaigns.games.old_school.adventurers import Adventurer
from trade.rules.bargain import BARGAINING, CALL, HaggleCall
from trade.rules.counter import counter_of, visit
from trade.rules.finding import add_loot, read_lines
from trade.rules.merchants import Merchant
from trade.rules.prices import Disposition
from trade.rules.sale import sell, terms
from trade.rules.securing import secure
from trade.rules.treasure import Treasure

WARDEN = Viewer(Role.WARDEN)
WREN = Viewer(Role.PLAYER, "seat-1", ("wren",))
BRAM = Viewer(Role.PLAYER, "seat-2", ("bram",))
SCREEN = Viewer(Role.SCREEN)
PARTY = [Adventurer(id=name.lower(), name=name) for name in ("Wren", "Bram", "Moss")]


def place(name):
    return Ref(name.lower(), name)


def hoard(lines, disposition=Disposition.FAIR, **merchant):
    board = Board([*PARTY, Merchant(id="sniv", name="Sniv", disposition=disposition, **merchant)])
    return add_loot(board, read_lines(lines, BX), place).board


def everything(board):
    return {item.id: item.quantity for item in board.all(Treasure)}


def secured(lines, disposition=Disposition.FAIR, **merchant):
    board = hoard(lines, disposition, **merchant)
    return secure(board, everything(board)).board


def call_on(board, picks=None, session=1):
    opened = visit(board, "scene", "sniv", session, everything(board) if picks is None else picks)
    return opened.board.put(opened.then)


def haggle(board, *faces, bonus=0, desire=6):
    dice = ScriptedDice({"party haggle": faces, "merchant desire": desire})
    return BARGAINING.act(Play(board.scene, board, {CALL: HaggleCall(bonus=bonus)}), CALL, dice)


def accept(board):
    return sell(board, terms(counter_of(board)))


def heard(outcome, viewer):
    return [event for event in outcome.events if viewer.hears(event.audience)]
