"""Plugs treasure and merchants into the table."""

from campaigns import registry
from campaigns.engine.events import Role
from campaigns.engine.money import Coinage
from campaigns.journal import hooks
from campaigns.journal.unfinished import unfinished
from campaigns.registry import Chapter, Dialog, Link, Panel
from trade import books, demo, models, panels, sessions, table
from trade.actions import coin, hoard, selling  # noqa: F401 (importing them registers their commands)
from trade.rules.bargain import BARGAINING
from trade.rules.counter import Ambush, Bargain
from trade.rules.merchants import Merchant
from trade.rules.purses import Purse
from trade.rules.treasure import Tally, Treasure

_SEATED = (Role.WARDEN, Role.PLAYER)

registry.add_pieces(Coinage, Treasure, Tally, Purse, Merchant, Ambush)
registry.add_models(models.Merchant, models.Treasure, models.Purse)
registry.add_procedure(BARGAINING, "trade/bargain.html")
registry.add_chapter(Chapter(title="Trade", settings=BARGAINING.settings))

registry.add_panel(
    Panel(
        key="hoard",
        template="trade/panels/hoard.html",
        build=panels.hoard,
        slots=dict.fromkeys(_SEATED, "tab"),
        order=80,
        title="Hoard",
    )
)
registry.add_panel(
    Panel(
        key="counter",
        template="trade/panels/counter.html",
        build=panels.at_counter,
        slots=dict.fromkeys(_SEATED, "main"),
        order=42,
    )
)
registry.add_dialog(Dialog(key="treasure", template="trade/dialogs/item.html", build=panels.item_editor))
for _key in ("coin", "split"):
    registry.add_dialog(
        Dialog(key=_key, template=f"trade/dialogs/{_key}.html", build=panels.coin_forms, players=True)
    )
registry.add_live_file("css/trade.css")
registry.add_live_file("js/hoard.js")

registry.add_link(Link(title="Merchants", url_name="merchants", order=40, players=True))
registry.add_link(Link(title="Ledger", url_name="ledger", order=42, players=True))

hooks.closing_words.append(books.closing_words)
hooks.page_facts.append(books.page_facts)
hooks.pages_renamed.append(table.follow_pages)
hooks.session_reopened.append(sessions.rejoin_session)
unfinished.register(Bargain, sessions.open_bargain)
hooks.demo_cues.update(demo.CUES)
