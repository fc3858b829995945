import re

import pytest
from django.urls import reverse

from campaigns.engine import dice
from campaigns.journal.models import Page
from campaigns.journal.writing.parts import assemble
from tests.trade.shop import call_on, stock
from trade.rules.purses import purse
from trade.rules.treasure import Treasure
from trade.sessions import holdings


def test_players_see_the_hoard_without_its_secrets(make_table):
    table = make_table("bx")
    assert table.alice.panels()["hoard"] == ""
    table.warden.do("add_treasure", lines="<b>Idol, 7,313 gp, magic")
    table.warden.do(
        "edit_treasure", item="treasure-1", name="<b>Idol", quantity=1, value="7,313 gp", notes="cursed"
    )
    assert "&lt;b&gt;Idol" in table.alice.panels()["hoard"]
    seen = "".join(table.everything_for(table.alice) + table.everything_for(table.screen))
    assert not any(secret in seen for secret in ("7,313", "731300", "magical", "cursed"))
    table.warden.do("move_treasure", items="treasure-1", deed="appraise")
    assert "7,313 gp" in table.alice.reads("hoard")


def test_a_bad_line_adds_nothing(make_table):
    table = make_table("bx")
    assert "Line 2" in table.warden.attempt("add_treasure", lines="Cup, 5 gp\r\nPlate, 5")["lines"]
    assert not table.board.all(Treasure)


def test_a_player_hands_over_part_of_a_stack(make_table):
    table = stock(make_table, "4 cups, 1 gp each, held by Alice")
    assert table.bob.attempt("move_treasure", items="treasure-1", to=table.bob.id) == {
        "items": "cups: Alice has it."
    }
    table.alice.do(
        "move_treasure", items="treasure-1", to=table.bob.id, deed="leave", **{"count-treasure-1": "3"}
    )
    assert "Bob 3 cups" in table.bob.reads("hoard")


@pytest.mark.parametrize(
    ("command", "data"),
    [
        *(("move_treasure", {"deed": deed}) for deed in ("appraise", "discard", "gift", "seizure")),
        ("move_treasure", {"merchant": "sniv"}),
        ("move_coin", {"source": "income", "target": "party", "amount": "5 gp"}),
    ],
)
def test_what_only_the_warden_may_do(make_table, command, data):
    table = stock(make_table)
    assert "Only the Warden" in str(table.alice.attempt(command, items="treasure-1", **data))
    table.warden.do(command, items="treasure-1", **data)


def test_a_player_cannot_uncover_a_secret_place_by_naming_it(make_table):
    table = stock(make_table)
    vault = Page.objects.create(campaign=table.campaign, name="The Vault", kind="place", secret=True)
    table.alice.do("move_treasure", items="treasure-1", deed="leave", place="the vault")
    vault.refresh_from_db()
    assert vault.secret
    assert "Left at the vault" in table.bob.reads("hoard")


def test_goods_purses_and_merchants_follow_the_journals_new_names(make_table):
    def rename(old, new, **more):
        page = Page.objects.get(name=old)
        path = reverse("journal-page-edit", args=[table.id, page.key])
        assert table.warden.client.post(path, {"name": new, "kind": page.kind, **more}).status_code == 302

    table = stock(make_table, "5 gp\nAnvil, 5 gp, left at Mill")
    table.warden.do("stow_purse", source="party", place="Mill")
    call_on(table)
    rename("Mill", "Old Forge")
    rename("Sniv", "Snivel")
    assert "kept at Old Forge Left at Old Forge Anvil" in table.alice.reads("hoard")
    assert "Sell to Snivel" in table.warden.reads("hoard")
    rename("Old Forge", "Cult's den", secret="on")
    assert "Left at Old Forge" in table.alice.reads("hoard")


def test_an_open_editor_does_not_bring_back_what_was_handed_over(make_table):
    table = stock(make_table)
    table.alice.do("move_treasure", items="treasure-1", to=table.bob.id, **{"count-treasure-1": 1})
    table.warden.do("edit_treasure", item="treasure-1", name="mugs", quantity=4, was=4, value="1 gp")
    assert table.board.get("treasure-1", Treasure).label == "3 mugs"


def test_a_crew_counts_credits_and_needs_no_securing_to_sell(make_table):
    table = make_table("mothership")
    table.warden.do("add_treasure", lines="Black box, 12kcr")
    table.warden.do("move_coin", source="income", target="party", amount="500")
    table.warden.do("move_treasure", items="treasure-1", deed="sell", stranger="Dock broker", modifier=10)
    table.advance()
    assert purse(table.board).amount == 9_500
    assert "9,500 cr" in table.alice.reads("hoard")


def test_the_demo_has_loot_in_every_state(make_table):
    table = make_table(demo="folk")
    hoard = table.warden.reads("hoard")
    assert "Left at Porch of Combs a stone cradle" in hoard
    assert "a humming jar no value yet" in hoard
    drafted = assemble(table.campaign.sessions.get(number=2).report.parts)
    for words in ("a gold handbell (worth 600", "thimble to the Church", "[[Jessamy Prale]] offered 150"):
        assert words in drafted


def test_a_new_merchants_name_is_enough_to_start_a_sale(make_table, monkeypatch):
    table = stock(make_table, "Cup, 10 gp")
    hoard = table.warden.reads("hoard")
    assert "Purse: 0 gp" in hoard
    assert "10 gp · not appraised" in hoard
    monkeypatch.setattr(dice.chance, "choice", max)
    table.warden.do("move_treasure", items="treasure-1", stranger="Quill")
    assert "Quill offers 7 gp 5 sp" in table.alice.reads("scene")
    table.warden.do(
        "amend", stage=table.token, **{"merchant/disposition/6/0": 2, "merchant/disposition/6/1": 1}
    )
    assert "Quill offers 1 gp" in table.alice.reads("scene")


def test_a_crew_is_asked_to_bank_only_while_it_has_loose_money(make_table):
    table = make_table("mothership")
    table.warden.do("add_treasure", lines="Black box, 12kcr\nSpare core, 1kcr")
    assert "Bank" not in table.warden.reads("hoard")
    table.warden.do("move_treasure", items="treasure-2", deed="seizure")
    assert "the authorities" in table.alice.reads("log")
    table.warden.do("add_treasure", lines="900 cr")
    assert "Bank the money" in table.warden.reads("hoard")
    table.warden.do("secure_treasure")
    assert not re.search("Bank|ecure", table.warden.reads("hoard"))
    table.warden.do("move_coin", source="party", target=table.alice.id, amount="600")
    assert list(holdings(table.campaign, table.board)) == [
        "Still to be sold: the black box.",
        "They have 600 cr in purses of their own.",
    ]
