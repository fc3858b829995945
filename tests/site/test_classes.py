import pytest
from django.urls import reverse

from campaigns.engine.refusal import Refused
from campaigns.exports.archive.packing import pack
from campaigns.journal import session_summary, sessions
from campaigns.party.rules.classes import ClassBook, classes_of
from campaigns.table.state import TableState
from tests.cast import committing, text_of
from tests.exports.archive.kit import restored
from tests.party.test_making import Maker
from tests.permissions.kit import MARKER
from tests.table.test_sheets import FormValues


def save(table, page, query="", **changes):
    """Posts the page's form as it was drawn, with these changes."""
    path = reverse(page, args=[table.id]) + query
    drawn = FormValues(table.warden.page(path)).values
    drawn.pop("rows", None)
    if page == "classes":
        listings = classes_of(table.board, table.campaign.system).listings()
        drawn["listed"] = [listing.name for listing in listings]
        drawn["offered"] = [listing.name for listing in listings if listing.offered]
    with committing():
        return table.warden.client.post(path, drawn | changes, follow=True).text


@pytest.mark.parametrize(
    ("game", "name"), [("mothership", "Teamster"), ("bx", "Thief"), ("dolmenwood", "Elf")]
)
def test_saving_a_page_as_it_was_drawn_changes_nothing(make_table, game, name):
    table = make_table(game)
    assert "Saved." in save(table, "classes")
    assert "Saved." in save(table, "class", f"?name={name}")
    assert table.board.all(ClassBook) == ()


def test_a_table_mixes_two_games_under_its_own_name_and_dice(make_table):
    table = make_table("dolmenwood")
    save(table, "classes", offered=["Dwarf", "Cleric (B/X)", "Knight"], scores="1d1+12", money="5")
    settings = {"name": "Test", "system": "dolmenwood", "theme": "folk", "game_title": "Wood & Keep"}
    table.warden.client.post(reverse("settings", args=[table.id]), settings)
    maker = Maker(table).begin("roll")
    assert "no longer offered" in maker.attempt("making_class", calling="Thief", kindred="Elf")["calling"]
    maker.do("making_class", calling="Cleric (B/X)", kindred="Elf").do("making_details").do("making_gear")
    alice = maker.do("finish_making").table.piece("Alice")
    assert (alice.wisdom, alice.save_hold) == (13, 14)
    assert "Alice receives 5 gp" in table.bob.reads("log")
    assert "Wood & Keep" in text_of(table.warden.page("/"))
    assert session_summary.of(TableState(table.id), sessions.current(table.campaign)).system == "Wood & Keep"


def test_a_pasted_class_is_offered_levelled_and_deleted(make_table):
    table = make_table("bx")
    levels = "Level XP HD THAC0 D W P B S\n1 0 1d8 19 [0] 12 13 14 15 16\n2 900 2d8 17 [+2] 9 9 9 9 9"
    refused = save(table, "class", name=MARKER, primes="luck", levels=levels)
    assert "“luck” is not an ability" in refused and "17 [+2]" in refused
    assert "<img src=x" not in save(table, "class", name=MARKER, primes="con", levels=levels)
    assert "already a class called Thief" in save(table, "class", name="thief")
    Maker(table).begin("roll").do("making_class", calling=MARKER).do("making_details")
    table.edit("Bob", calling=MARKER, xp=900)
    assert "Bob to level 2" in table.warden.reads("party-due")
    save(table, "class", f"?name={MARKER}", forget="on")
    assert "1 of 4" in table.alice.reads("making")
    table.undo()
    assert "3 of 4" in table.alice.reads("making")


def test_mothership_classes_are_pasted_several_at_once(make_table):
    table, rows = (
        make_table(),
        "Class\tAdjustments\tWounds\tSkills\nPilot\tSpeed +10\t2\tPiloting\nMarine\t\t4",
    )
    with committing():
        table.warden.client.post(reverse("classes", args=[table.id]), {"rows": rows})
    classes = classes_of(table.board, "mothership")
    assert (classes.named("marine").wounds, classes.named("marine").adjustments["fear"]) == (4, 20)
    Maker(table).begin("roll").do("making_class", calling="Pilot").do("making_details").do("making_gear")
    assert "Piloting +15" in table.alice.reads("making")


def test_an_archive_keeps_classes_a_title_and_a_half_made_character(make_table):
    table = make_table("bx")
    table.settings(game_title="Keep")
    save(table, "class", name="Witch", die="d4")
    save(table, "classes", scores="4d6kh3")
    Maker(table).begin("roll").do("making_class", calling="Witch")
    archive = pack(table.campaign)
    copy = restored(archive)
    assert (copy.game_title, TableState(copy.id).board) == ("Keep", table.board)
    with pytest.raises(Refused, match="not a dice expression"):
        restored(archive.replace(b'"scores":"4d6kh3"', b'"scores":"lots"'))
