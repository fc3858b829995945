"""The loot of the folk-tale demo. The journal's demo plays two sessions, and runs each cue on the way."""

from functools import partial

from campaigns.engine.dice import ScriptedDice
from campaigns.engine.procedure import Play
from campaigns.site.plugins import DemoCue
from campaigns.table.state import THE_WARDEN, TableState
from campaigns.tokens import new_id
from trade.actions.selling import open_bargain
from trade.coinage import board_with_coinage, coinage
from trade.journal_pages import place
from trade.rules.bargain import BARGAINING, CALL, LEAVE, BargainPlay, HaggleCall
from trade.rules.counter import counter_of
from trade.rules.finding import add_loot, read_lines
from trade.rules.haggling import argue
from trade.rules.merchants import Merchant
from trade.rules.moving import Disposal, give_up
from trade.rules.sale import sell, terms
from trade.rules.securing import secure
from trade.rules.treasure import Picks, Treasure

PORCH = """
12 silver combs, 25 gp each, weight 5, appraised, carried by Wren
a stone cradle, 200 gp, weight 900, left at Porch of Combs
a humming jar, weight 20, carried by Sorrel
"""
BELL_ROOM = """
a gold handbell, 600 gp, weight 30, appraised, carried by Odo
a jet necklace, 450 gp, weight 10, carried by Wren
a saint's thimble, 50 gp, weight 1, appraised, carried by Brother Aldous
"""


def _find(lines: str, state: TableState) -> None:
    loot = read_lines(lines, coinage(state))
    state.step(
        "Finding treasure", add_loot(board_with_coinage(state), loot, partial(place, state, THE_WARDEN))
    )


def _all_of(state: TableState, *words: str) -> Picks:
    items = state.board.all(Treasure)
    return {item.id: item.quantity for item in items if item.name.endswith(words)}


def _town(state: TableState) -> None:
    state.step(
        "Securing treasure", secure(state.board, _all_of(state, "combs", "bell", "necklace", "thimble"))
    )
    state.step("A gift", give_up(state.board, Disposal.GIFT, "the Church", _all_of(state, "thimble")))
    dealer = Merchant(id=new_id(), name="Jessamy Prale", purse=120_000, refuses=("thimble", "cradle"))
    open_bargain(state, dealer, _all_of(state, "combs"))
    speaker = next(item.holder for item in counter_of(state.board).lot)
    dice = ScriptedDice({"merchant disposition": [1, 1], "party haggle": [4, 4]})

    def play(choice: str = "") -> BargainPlay:
        return Play(counter_of(state.board).scene, state.board, {CALL: HaggleCall(bonus=1)}, choice)

    state.step("Hear the offer", BARGAINING.resolve(play(), dice))
    state.step(
        "An argument", argue(counter_of(state.board), speaker, "A matched dozen, and not a tooth missing.")
    )
    state.step("The haggle", BARGAINING.act(play(), CALL, dice))
    state.step("The sale", sell(state.board, terms(counter_of(state.board))))
    state.step("Leave", BARGAINING.resolve(play(LEAVE), dice))


CUES = (
    DemoCue("porch", partial(_find, PORCH)),
    DemoCue("bell-room", partial(_find, BELL_ROOM)),
    DemoCue("town", _town),
)
