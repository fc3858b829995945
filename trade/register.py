"""Plugs treasure and merchants into the table."""

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Role
from campaigns.exports.plugins import LineData, ScenarioFormat
from campaigns.games.money import Coinage
from campaigns.imports.plugins import CoinageSource
from campaigns.journal.plugins import (
    AfterPageRenamed,
    AfterSessionReopened,
    AtSessionEnd,
    ClosingWords,
    PageFacts,
)
from campaigns.party.members import absentees
from campaigns.party.plugins import Belongings, StartingMoney
from campaigns.party.rules.clock import Clock
from campaigns.pictures.portraits import Portrayed
from campaigns.table import registry
from campaigns.table.plugins import (
    WARDEN_AND_PLAYERS,
    Chapter,
    Dialog,
    Link,
    LiveFile,
    Panel,
    PieceTypes,
    SceneTemplate,
)
from trade import belongings, coinage, demo, importing, journal_pages, panels, sessions, starting_money
from trade.actions import coin, hoard, selling  # noqa: F401 (importing them registers their commands)
from trade.rules import scenario
from trade.rules.bargain import BARGAINING
from trade.rules.counter import Ambush, Bargain
from trade.rules.ledger import Entry
from trade.rules.merchants import Merchant
from trade.rules.purses import Purse
from trade.rules.scenario_writer import write_bargain
from trade.rules.treasure import StackNumbering, Treasure

_OWN_TAB = dict.fromkeys((Role.WARDEN, Role.PLAYER), "tab")

registry.add(
    PieceTypes((Coinage, Treasure, StackNumbering, Purse, Merchant, Ambush)),
    Portrayed(Merchant, lambda board, merchant: merchant.met),
    BARGAINING,
    SceneTemplate(BARGAINING.key, "trade/bargain.html"),
    ScenarioFormat(BARGAINING.key, write_bargain, scenario.run),
    Chapter("Trade", BARGAINING.settings),
    Panel(
        "hoard",
        panels.hoard,
        "trade/panels/hoard.html",
        _OWN_TAB,
        order=80,
        title="Treasure",
        reads=(Treasure, Purse, Merchant, Coinage, Creature, Clock, absentees),
    ),
    # After the results, which a long list of goods would push off a phone's screen.
    Panel("counter", panels.at_counter, "trade/panels/counter.html", WARDEN_AND_PLAYERS, order=46),
    Dialog("hoard", panels.whole_hoard, "trade/dialogs/hoard.html", players=True),
    Dialog("treasure", panels.item_editor, "trade/dialogs/item.html"),
    Belongings(belongings.carried),
    Dialog("carried", belongings.carried_dialog, "trade/dialogs/carried.html", players=True),
    Dialog("coin", panels.coin_forms, "trade/dialogs/coin.html", players=True),
    Dialog("split", panels.coin_forms, "trade/dialogs/split.html", players=True),
    LiveFile("css/trade.css"),
    LiveFile("js/hoard.js"),
    Link("Merchants", "merchants", order=40, players=True),
    Link("Ledger", "ledger", order=42, players=True),
    ClosingWords(sessions.holdings, in_report=False),
    ClosingWords(sessions.party_purse),
    PageFacts(journal_pages.page_facts),
    AfterPageRenamed(journal_pages.follow_renamed_pages),
    AfterSessionReopened(sessions.rejoin_session),
    AtSessionEnd(Bargain, sessions.unfinished_bargain),
    importing.HOARD,
    CoinageSource(coinage.coinage),
    StartingMoney(starting_money.give),
    LineData("ledger", list[Entry]),
    *demo.CUES,
)
