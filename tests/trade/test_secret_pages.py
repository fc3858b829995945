"""Steps that name a secret page of the journal."""

import pytest

from tests.cast import text_of
from tests.imports.test_box import Box
from tests.journal.kit import edit_page, page_of, post, reads, take_notes
from tests.trade.shop import call_on, stock

NOTICE = "No longer secret: Vault (place). Undo takes that back."
NAMINGS = {
    "a treasure line": ("add_treasure", {"lines": "Idol, 50 gp, left at Vault"}),
    "leaving treasure": ("move_treasure", {"items": "treasure-1", "deed": "leave", "place": "the vault"}),
    "leaving a purse": ("stow_purse", {"source": "party", "place": "Vault"}),
    "a merchant": ("move_treasure", {"items": "treasure-1", "deed": "sell", "stranger": "Vault"}),
    "an arrival": ("note", {"text": "@ Vault"}),
    "a journey": ("set_out", {"destination": "Vault", "days": 2}),
}


@pytest.fixture
def table(make_table):
    table = stock(make_table, "4 cups, 100 gp each\n30 gp", met=True)
    post(table.warden, "journal-page-new", name="Vault", kind="place", secret="on")
    return table


@pytest.mark.parametrize(("command", "data"), NAMINGS.values(), ids=NAMINGS)
def test_the_warden_is_told_when_a_step_reveals_a_page_and_undo_hides_it_again(table, command, data):
    assert table.warden.do(command, **data) == NOTICE
    assert "Vault" in reads(table.alice, "journal")
    assert [NOTICE in person.reads("log") for person in (table.warden, table.alice)] == [True, False]
    table.undo()
    assert page_of(table, "Vault").secret
    assert "Vault" not in reads(table.alice, "journal")


def test_imported_treasure_says_which_page_it_reveals_and_can_be_undone(table):
    Box(table, "Item,Value,Location\nIdol,50 gp,Vault").press("keep")
    assert NOTICE in table.warden.reads("log")
    table.undo()
    assert page_of(table, "Vault").secret


def test_moving_a_known_merchant_to_a_secret_place_says_so_and_can_be_undone(table):
    saved = post(table.warden, "merchant", "sniv", name="Sniv", place="Vault")
    assert NOTICE in text_of(table.warden.page(saved.url))
    table.undo()
    assert page_of(table, "Vault").secret


def test_undo_hides_a_page_that_an_older_note_names_but_not_one_that_a_newer_note_does(table):
    take_notes(table.warden, "a rumour of [[Vault]]")
    edit_page(table, page_of(table, "Vault"), secret=True)
    table.warden.do("add_treasure", lines="Idol, 50 gp, left at Vault")
    table.undo()
    assert page_of(table, "Vault").secret
    table.warden.do("add_treasure", lines="Idol, 50 gp, left at Vault")
    take_notes(table.warden, "they mapped [[Vault]]")
    table.undo()
    assert not page_of(table, "Vault").secret


def test_a_new_place_needs_no_warning_and_goes_with_its_step(table):
    assert table.warden.do("add_treasure", lines="Idol, 50 gp, left at Barn") == ""
    table.undo()
    assert not table.campaign.pages.filter(name="Barn").exists()


def test_undo_is_not_promised_for_a_step_that_it_would_pass_over(table):
    call_on(table, "cups")
    notice = table.warden.do("note", text="@ Vault")
    assert notice == "No longer secret: Vault (place). Edit a page to hide it again."
