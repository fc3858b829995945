import csv
import io

from django.urls import reverse

from campaigns.exports.archive.packing import pack
from campaigns.exports.archive.restoring import restore
from campaigns.journal.models import Page
from campaigns.table.state import TableState
from tests.cast import text_of
from tests.trade.shop import call_on, haggle, leave, stock
from trade import ledger_queries
from trade.rules.merchants import Merchant
from trade.rules.purses import purse


def post(table, route, *args, who=None, **data):
    return (who or table.warden).client.post(reverse(route, args=[table.id, *args]), data)


def test_a_prepared_merchant_is_secret_until_met(make_table):
    table = make_table("bx")
    post(table, "merchants", name="Old Pell", place="Hagwick", purse="1,200 gp", refuses="swords, bones")
    (pell,) = table.board.all(Merchant)
    assert (pell.purse, pell.refuses) == (120_000, ("swords", "bones"))
    page, lists = reverse("merchant", args=[table.id, pell.id]), ("merchants", "journal")
    assert table.alice.get(page).status_code == 404
    assert not any("Pell" in table.alice.page(reverse(name, args=[table.id])) for name in lists)
    table.warden.do("move_treasure", merchant=pell.id)
    assert all("Pell" in table.alice.page(reverse(name, args=[table.id])) for name in lists)
    assert not any(secret in table.alice.page(page) for secret in ("1,200", "bones"))
    assert post(table, "merchant", pell.id, who=table.alice, name="Mine").status_code == 404


def test_a_bad_purse_is_refused_and_what_was_typed_is_kept(make_table):
    table = make_table("bx")
    page = post(table, "merchants", name="Old Pell", purse="-5 gp").content.decode()
    assert "cannot be negative" in page
    assert 'value="Old Pell"' in page
    assert not table.board.all(Merchant)


def test_a_page_opened_before_a_sale_does_not_refill_the_purse(make_table):
    table = stock(make_table, purse=90_000)
    call_on(table, "Ring")
    table.advance()
    post(table, "merchant", "sniv", name="Snivel", purse="900 gp", **{"initial-purse": "900 gp"})
    assert table.piece("Snivel").purse == 40_000
    assert [page.name for page in Page.objects.all()] == ["Snivel"]


def test_a_disposition_changes_with_a_reason_that_players_never_see(make_table):
    table = stock(make_table)
    call_on(table)
    assert b"Say why" in post(table, "merchant", "sniv", disposition="generous").content
    post(table, "merchant", "sniv", disposition="roll", modifier=20, reason="They found his goat")
    page = reverse("merchant", args=[table.id, "sniv"])
    assert table.piece("Sniv").disposition == "generous"
    assert "found his goat" in table.warden.page(page)
    assert "goat" not in table.alice.page(page)


def test_undoing_a_re_roll_keeps_its_dice(make_table):
    table, rolls = stock(make_table), set()
    for _ in range(3):
        post(table, "merchant", "sniv", disposition="roll", reason="A new year")
        rolls.add(table.campaign.lines.filter(kind="dealing").latest("id").text)
        table.undo()
    assert len(rolls) == 1


def test_a_merchant_cannot_be_removed_from_their_own_counter(make_table):
    table = stock(make_table)
    call_on(table)
    post(table, "merchant-remove", "sniv")
    assert table.board.all(Merchant)
    leave(table)
    post(table, "merchant-remove", "sniv")
    assert not table.board.all(Merchant)


def test_users_text_stays_text_in_the_csv(make_table):
    table = stock(make_table, "=SUM(A1), 5 gp\n12 gp 1 sp")
    table.alice.do("move_coin", source="party", target="spent", amount="2.5 gp", note='@Zoë, "ale";=1+1')
    body = table.bob.get(reverse("ledger-csv", args=[table.id])).content
    rows = list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))
    assert rows[0]["Goods"] == "'=SUM(A1), 12 gp, 1 sp"
    assert [rows[-1][key] for key in ("Note", "Change (cp)", "Balance (cp)")] == [
        "'@Zoë, \"ale\";'=1+1",
        "-250",
        "960",
    ]


def test_coins_can_be_edited(make_table):
    table = stock(make_table, "5 gp")
    rows = {"form-TOTAL_FORMS": 2, "form-INITIAL_FORMS": 0}
    rows |= {"form-0-code": "mark", "form-0-worth": 160, "form-0-everyday": "on", "form-1-code": "d"}
    assert "must be worth 1" in text_of(post(table, "coins", **rows, **{"form-1-worth": 2}).content.decode())
    post(table, "coins", **rows, **{"form-1-worth": 1, "form-1-everyday": "on"})
    assert "3 mark 20 d" in table.alice.reads("hoard")
    table.alice.do("move_coin", source="party", target="spent", amount="2 marks")
    assert purse(table.board).amount == 180


def test_the_archive_carries_hoard_merchants_and_ledger(make_table):
    table = stock(make_table, disposition="treacherous")
    call_on(table, "Ring")
    haggle(table, 3, 4)
    table.advance()
    copy = restore(pack(table.campaign), table.user, copy=True).campaign
    assert TableState(copy.id).board == table.board
    assert ledger_queries.ledger(copy) == ledger_queries.ledger(table.campaign) != []


def test_a_haggles_result_stands_above_the_goods(make_table):
    table = stock(make_table)
    call_on(table, "Ring")
    haggle(table, 4, 4)
    page = table.alice.get().content.decode()
    assert page.index("haggles with Sniv") < page.index("What you can offer")
