import random
import re

import pytest
from django.urls import reverse

from campaigns.engine import dice
from campaigns.engine.creatures import Creature
from campaigns.journal import reports, sessions
from campaigns.journal.models import Page
from tests.cast import text_of
from tests.journal.kit import end
from tests.table.autoplay import what_if
from tests.trade.shop import call_on, haggle, leave, stock
from trade import ledger_queries
from trade.rules.counter import Ambush, counter_of
from trade.rules.merchants import Merchant
from trade.rules.purses import Purse, purse
from trade.rules.sale import terms
from trade.rules.treasure import Treasure


def end_session(table):
    def publish(state):
        report = reports.end_session(state, sessions.current(state.campaign))
        reports.publish(state, report)
        return report

    return table.change(publish)


def test_a_player_argues_and_rolls_real_dice(make_table):
    table = stock(make_table)
    table.change(lambda state: state.table.real_dice.append(table.alice.id))
    call_on(table, "Ring")
    table.alice.do("argue", stage=table.token, speaker=table.alice.id, argument="It was a queen's.")
    assert "It was a queen's." in table.screen.reads("scene")
    table.warden.seal("call", bonus=2, roller=table.alice.id)
    assert table.bob.attempt_seal("roll")
    table.alice.seal("roll")
    table.alice.do("faces", stage=table.token, **{"party/haggle/6/0": 3, "party/haggle/6/1": 4})
    assert "575 gp" in table.bob.reads("scene")
    assert "= 9" in table.warden.reads("log")
    assert not re.search(r"= 9|\+2|15%|1,000 gp", " ".join(map(text_of, table.bob.panels().values())))


def test_two_phones_cannot_sell_the_same_ring(make_table):
    table = stock(make_table)
    call_on(table, "Ring")
    seen = {"stage": table.token, "terms": terms(counter_of(table.board))}
    table.alice.do("accept_offer", **seen)
    assert "has been sold" in table.bob.attempt("accept_offer", **seen)[""]
    assert purse(table.board).amount == 50_000


def test_a_sale_is_one_step_and_its_undo_takes_the_thugs_away(make_table):
    table = stock(make_table, disposition="treacherous", purse=80_000)
    call_on(table, "Ring")
    before = table.board
    table.advance()
    assert table.board.all(Ambush)
    table.undo()
    assert table.board == before
    assert "Sale" not in [row.entry.what for row in ledger_queries.ledger(table.campaign)]


def test_undoing_a_haggle_keeps_its_dice(make_table):
    table = stock(make_table)
    call_on(table, "Ring")
    table.warden.seal("call", bonus=0, roller="warden")
    faces = table.board.scene.faces
    table.undo()
    table.warden.seal("call", bonus=1, roller="warden")
    assert table.board.scene.faces == faces != ()


def test_the_warden_cannot_accept_an_offer_that_has_just_changed(make_table):
    table = stock(make_table)
    call_on(table, "Ring")
    seen = {"stage": table.token, "choice": table.current_stage.stage.buttons[0].choice}
    table.bob.do("lay_out", stage=table.token, item="treasure-1", count=2)
    assert table.warden.attempt("advance", **seen)
    assert purse(table.board).amount == 0


@pytest.mark.parametrize("by_player", [False, True])
def test_amending_the_haggle_after_the_sale_sells_at_the_new_price(make_table, by_player):
    table = stock(make_table)
    call_on(table, "Ring")
    haggle(table, 1, 2)
    if by_player:
        table.bob.do("accept_offer", stage=table.token, terms=terms(counter_of(table.board)))
    else:
        table.advance()
    assert table.bob.reads("revealed").startswith("Sold to Sniv for 525 gp")
    table.warden.do("amend", stage=table.token, **{"party/haggle/6/0": 5})
    assert purse(table.board).amount == ledger_queries.ledger(table.campaign)[-1].balance == 55_000


def test_the_next_haggle_waits_for_the_next_session(make_table):
    table = stock(make_table)
    call_on(table, "Ring")
    haggle(table, 3, 4)
    leave(table)
    call_on(table, "cups")
    assert table.warden.attempt_seal("call", bonus=0, roller="warden")
    leave(table)
    end_session(table)
    call_on(table, "cups", "Ring")
    haggle(table, 1, 2)
    assert counter_of(table.board).price == 55_000 + 21_000


def test_a_sale_reaches_the_report_and_the_journal(make_table):
    table = stock(make_table)
    call_on(table, "Ring")
    table.advance()
    leave(table)
    text = end(table).text
    assert "The party sold the ring to [[Sniv]] for 500 gp." in text
    assert text.count("cups") == 1
    assert "Still to be sold: four cups." in table.bob.reads("previously")
    assert "Sold to Sniv for 500 gp" in table.bob.page(Page.objects.get(name="Sniv").get_absolute_url())


def test_the_ambush_starts_from_the_thread(make_table):
    table = stock(make_table, disposition="treacherous")
    call_on(table, "Ring")
    table.advance()
    (plot,) = table.board.all(Ambush)
    assert table.alice.attempt(plot.command, plot=plot.id)
    table.warden.do(plot.command, plot=plot.id)
    assert [creature.name for creature in table.board.all(Creature) if creature.transient] == [
        "Thug 1",
        "Thug 2",
    ]
    assert "come for 500 gp" in table.warden.reads("log")
    assert "come for" not in table.alice.reads("log")
    assert table.warden.attempt(plot.command, plot=plot.id)


def test_a_merchant_who_hires_thugs_looks_like_any_other(make_table, monkeypatch):
    table = stock(make_table, disposition=None, purse=90_000)

    def all_that_is_seen(face):
        with what_if(table):
            monkeypatch.setattr(dice.chance, "choice", lambda _: face)
            call_on(table, "Ring")
            haggle(table, 4, 5)
            table.advance()
            table.undo()
            table.advance()
            during = [table.everything_for(device) for device in (table.alice, table.screen)]
            leave(table)
            end_session(table)
            after = [table.everything_for(device) for device in (table.alice, table.screen)]
            after += [_steady(table.alice.page(path)) for path in _pages(table)]
            return during, after, table.warden.page(reverse("journal", args=[table.id]))

    *treacherous, wardens = all_that_is_seen(1)
    *fair, other = all_that_is_seen(4)
    assert treacherous == fair
    assert "Start the ambush" in wardens
    assert "Start the ambush" not in other


def _pages(table):
    id, token = table.id, table.campaign.report_token
    yield from (
        reverse(name, args=[id]) for name in ("merchants", "ledger", "ledger-csv", "journal", "sessions")
    )
    yield from (reverse(name, args=[id, 0]) for name in ("session", "report"))
    yield from (reverse(name, args=[token]) for name in ("public-reports", "public-feed"))
    yield reverse("public-report", args=[token, 0])
    yield reverse("merchant", args=[id, "sniv"])
    yield reverse("journal", args=[id]) + "?q=Sniv"
    yield from (page.get_absolute_url() for page in Page.objects.all())


def _steady(page):
    return re.sub(
        r'csrfmiddlewaretoken" value="\w+"|\d{4}-\d\d-\d\dT[\d:.+Z]+|\b\d\d:\d\d\b|\d{20}', "", page
    )


def test_the_ledger_agrees_with_the_purses_through_any_run_of_taps(make_table):
    table, chance = stock(make_table, "9 cups, 333 cp each\n1,001 cp", purse=1200), random.Random(6)
    call_on(table)
    first, players = table.board.scene.id, [table.alice.id, table.bob.id]
    for _ in range(40):
        item = chance.choice([item.id for item in table.board.all(Treasure)] or [""])
        move = chance.choice(["sell", "split", "hand", "undo"])
        if move == "sell":
            table.warden.attempt("lay_out", stage=table.token, item=item, count=1)
            table.alice.attempt("accept_offer", stage=table.token, terms=terms(counter_of(table.board)))
        elif move == "split":
            table.bob.attempt("split_coin", who=players, amount=f"{chance.randint(1, 300)} cp")
        elif move == "hand":
            table.warden.attempt(
                "move_treasure", items=item, to=chance.choice(players), **{f"count-{item}": 1}
            )
        elif table.campaign.steps.filter(scene=first, undoable=True).count() > 1:
            table.undo()
        board, rows = table.board, ledger_queries.ledger(table.campaign)
        coin = sum(held.amount for held in board.all(Purse))
        sold = sum(count for row in rows if row.entry.what == "Sale" for count, _ in row.entry.goods)
        assert coin == rows[-1].balance == 1001 + 1200 - board.get("sniv", Merchant).purse
        assert sold + sum(item.quantity for item in board.all(Treasure)) == 9
    assert sold


def test_a_second_lot_does_not_show_the_first_ones_haggle(make_table):
    table = stock(make_table)
    call_on(table, "Ring")
    table.alice.do("argue", stage=table.token, speaker=table.alice.id, argument="It was a queen's.")
    haggle(table, 3, 4)
    table.advance()
    table.bob.do("lay_out", stage=table.token, item="treasure-1", count=4)
    assert table.screen.reads("scene") == (
        "Sniv offers 200 gp for 4 cups The party has had this session's haggle with Sniv."
    )


def test_goods_can_be_secured_at_the_counter(make_table):
    table = stock(make_table)
    table.warden.do("add_treasure", lines="Idol, 50 gp")
    call_on(table)
    form = next(form for form in table.warden.panels()["counter"].split("<form") if "Secure Idol" in form)
    data = {name: re.findall(f'name="{name}" value="(.*?)"', form) for name in ("items", "who")}
    before = table.piece("Alice").xp
    table.warden.do("secure_treasure", **data)
    assert (table.piece("Idol").secured, table.piece("Alice").xp - before) == (True, 25)


def test_the_report_quotes_the_argument(make_table):
    table = stock(make_table, "The bell, 100 gp")
    call_on(table, "The bell")
    table.alice.do("argue", stage=table.token, speaker=table.alice.id, argument="It rings true")
    table.alice.do("accept_offer", stage=table.token, terms=terms(counter_of(table.board)))
    leave(table)
    text = end_session(table).text.replace("\xa0", " ")
    assert "bought the bell for 50 gp. Alice had argued: “It rings true.”" in text


def test_one_undo_takes_back_a_first_meeting(make_table):
    table = stock(make_table)
    before = list(table.board)
    table.warden.do("move_treasure", items="treasure-1", deed="sell", stranger="Quill")
    assert "Calling on Quill" in table.warden.reads("undo")
    table.undo()
    assert list(table.board) == before
