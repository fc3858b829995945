"""Portraits of characters, foes, merchants and ships, and who can fetch them."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.engine.creatures import Creature
from campaigns.exports.archive.packing import pack
from campaigns.imports.readers import character_file
from campaigns.imports.readers.entries import Context
from campaigns.pictures import library
from campaigns.pictures.plugins import PictureUses
from campaigns.table import registry
from campaigns.table.panels.render import build_all_views
from campaigns.table.state import TableState
from combat.models import Beast
from ships.rules.ship import Ship
from tests.cast import committing
from tests.exports.archive.kit import restored
from tests.permissions.kit import MARKER
from tests.pictures.files import plain

NAME = "What it really is"


def add(table, name=NAME):
    return library.add(table.campaign, plain(), name).key


@pytest.fixture
def key(table):
    return add(table)


def set_portrait(table, name, key, **more):
    piece = table.piece(name)
    data = {"name": name, "initial-name": name, "portrait": key, "initial-portrait": piece.portrait} | more
    if isinstance(piece, Ship):
        return table.warden.attempt("save_ship", ship=piece.id, **data)
    return table.warden.attempt("edit_sheet", who=piece.id, **data)


def post(table, name, /, *args, **data):
    with committing():
        return table.warden.client.post(reverse(name, args=[table.id, *args]), data)


def is_public(table, key):
    """Whether a player and the table screen can fetch it. If not, nothing that they get names it."""
    fetches = (
        table.alice.get(reverse("picture_small", args=[table.id, key])),
        table.screen.get(f"pictures/small/{key}.webp"),
    )
    (status,) = {response.status_code for response in fetches}
    everything = "".join(table.everything_for(table.alice) + table.everything_for(table.screen))
    assert NAME not in everything
    assert status == 200 or key not in everything
    return status == 200


def shown(person, panel):
    """The keys of the panel's portraits, each of which its viewer must be able to fetch."""
    sources = re.findall(r'class="portrait[^>]* src="(.*?)"', person.panels()[panel])
    assert all(person.get(source).status_code == 200 for source in sources)
    return [source.rpartition("/")[2].removesuffix(".webp") for source in sources]


def delete(table, key):
    post(table, "edit_picture", key, delete="on")


def uses(table, key):
    return [use for plugin in registry.every(PictureUses) for use in plugin.find(table.campaign, key)]


def test_a_characters_portrait_is_on_every_screen_until_it_is_undone(table, key):
    assert not is_public(table, key)
    assert set_portrait(table, "Alice", key) == {}
    assert is_public(table, key)
    assert [shown(person, "roster") for person in (table.warden, table.bob, table.screen)] == [[key]] * 3
    assert shown(table.alice, "me") == shown(table.alice, "sheet") == [key]
    assert shown(table.bob, "me") == []
    assert uses(table, key) == ["the portrait of Alice"]
    table.undo()
    assert shown(table.screen, "roster") == []
    assert table.screen.get(f"pictures/small/{key}.webp").status_code == 404


def test_only_the_warden_chooses_and_other_edits_leave_it_alone(table, key):
    other = add(table)
    set_portrait(table, "Alice", key)
    assert other not in table.alice.dialog("sheet", table.alice.id)
    table.alice.do("edit_sheet", who=table.alice.id, name="Alys", portrait=other)
    table.warden.do("edit_sheet", who=table.alice.id, name="Alis", **{"initial-portrait": key})
    assert table.piece("Alis").portrait == key
    assert set_portrait(table, "Alis", "") == {}
    assert table.piece("Alis").portrait == ""


def test_a_picture_that_is_gone_or_anothers_is_refused(table, make_table):
    errors = set_portrait(table, "Alice", add(make_table()))
    assert errors == {"portrait": "That picture has been deleted. Choose another, or none."}


def test_a_hidden_foes_portrait_is_secret_until_it_is_shown(table, key):
    table.warden.do("start_fight", name="Lurker", portrait=key, hidden=True)
    assert shown(table.warden, "roster") == [key]
    assert not is_public(table, key)
    table.warden.do("unhide", who=table.piece("Lurker").id)
    assert shown(table.screen, "roster") == [key]
    table.warden.do("hide", who=table.piece("Lurker").id)
    assert table.screen.get(f"pictures/{key}.webp").status_code == 404


def test_a_mob_shares_a_portrait_but_for_one_that_is_set_apart(table, key):
    chief, lurker = add(table), add(table)
    table.warden.do("start_fight", name="Rat", count=3)
    table.warden.do("add_foes", name="Rat", hidden=True)
    set_portrait(table, "Rat", lurker)
    assert not is_public(table, lurker)
    set_portrait(table, "Rat 2", key)
    table.warden.do("edit_sheet", who=table.piece("Rat 3").id, name="King", portrait=chief)
    foes = {foe.name: foe.portrait for foe in table.board.all(Creature) if foe.transient}
    assert foes == {"Rat 1": key, "Rat 2": key, "King": chief, "Rat": lurker}


def test_a_new_portrait_leaves_a_sealed_slip_sealed(table, key):
    table.start("Warehouse ambush")
    table.advance()
    foe = table.piece("Hunter A")
    table.warden.seal(foe.id, action="attack:Riot shotgun", target=table.alice.id)
    table.advance()
    table.alice.seal(action="attack:Carbine", target=foe.id)
    sealed = table.alice.panels()["prompts"]
    assert set_portrait(table, "Alice", key) == set_portrait(table, foe.name, key) == {}
    assert table.alice.panels()["prompts"] == sealed


def test_the_bestiary_and_prepared_fights_keep_a_portrait_secret_until_the_fight(table, key):
    post(table, "new-beast", name="Xeno", portrait=key, count=2)
    plan = post(table, "fights", name="The nest").url.split("/")[-2]
    post(table, "fight", plan, name="The nest", beast=Beast.objects.get(name="Xeno").id)
    assert key in table.warden.page(reverse("bestiary", args=[table.id]))
    assert key in table.warden.page(reverse("fight", args=[table.id, plan]))
    assert sorted(uses(table, key)) == ["a portrait in “The nest”", "the portrait of Xeno in the bestiary"]
    assert not is_public(table, key)
    table.start("The nest")
    assert shown(table.alice, "roster") == [key, key]


def test_a_ships_portrait_is_secret_until_the_ship_is_met(table, key):
    table.warden.do("save_ship", name="Shrike", portrait=key)
    assert shown(table.warden, "ship_dock") == [key]
    assert not is_public(table, key)
    other = add(table)
    assert set_portrait(table, "Shrike", other) == {}
    assert not is_public(table, other)
    ours = next(ship for ship in table.board.all(Ship) if ship.crew)
    table.warden.do("start_encounter", procedure="chase", ships=[ours.id, table.piece("Shrike").id])
    assert shown(table.alice, "scene") == shown(table.screen, "scene") == [other]
    assert other in table.alice.dialog("ship_sheet", table.piece("Shrike").id)
    delete(table, other)
    assert shown(table.screen, "scene") == []
    assert other not in table.alice.dialog("ship_sheet", table.piece("Shrike").id)


def test_a_merchants_portrait_is_secret_until_they_are_met(table, key):
    post(table, "merchants", name="Fence", portrait=key)
    fence = table.piece("Fence")
    listing, page = reverse("merchants", args=[table.id]), reverse("merchant", args=[table.id, fence.id])
    assert not is_public(table, key)
    assert key not in table.alice.page(listing)
    post(table, "merchant", fence.id, name="Fence", place="Dock 9")
    table.warden.do("move_treasure", merchant=fence.id)
    assert shown(table.alice, "scene") == shown(table.screen, "scene") == [key]
    spare = add(table)
    for html in (table.alice.page(listing), table.alice.page(page)):
        assert key in html
        assert spare not in html
    delete(table, key)
    assert key not in table.alice.page(page) + table.alice.panels()["scene"]


def test_a_deleted_portrait_stays_gone_and_holds_up_no_undo(table, key):
    other = add(table)
    set_portrait(table, "Alice", key)
    set_portrait(table, "Alice", other)
    delete(table, key)
    table.undo()
    assert table.piece("Alice").portrait == key
    assert shown(table.alice, "me") == shown(table.warden, "roster") == []
    assert re.search(r'name="portrait" value="" checked', table.warden.dialog("sheet", table.alice.id))
    steps = table.campaign.steps.count()
    set_portrait(table, "Alice", "")
    assert table.campaign.steps.count() == steps
    table.undo()
    assert table.piece("Alice").portrait == ""


def test_portraits_add_no_query_to_a_tap_or_a_push(table, key):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.warden.do("hurt", who=table.alice.id, amount=1)
            build_all_views(TableState(table.id))
        return len(made)

    table.start("Warehouse ambush")
    without = queries()
    set_portrait(table, "Alice", key)
    assert queries() == without


def test_a_character_file_neither_has_a_portrait_nor_brings_one(table, key):
    path = reverse("exports:character", args=[table.id, table.alice.id])
    before = table.alice.page(path)
    set_portrait(table, "Alice", key)
    assert table.alice.page(path) == before
    assert "portrait" not in before
    forged = json.loads(before)
    forged["sheet"]["portrait"] = key
    assert "portrait" not in character_file.read(forged, Context()).sheet


def test_a_restored_campaign_shows_its_portraits_at_once(table, key):
    set_portrait(table, "Alice", key)
    copy = restored(pack(table.campaign))
    table.stranger.force_login(copy.warden)
    source = reverse("picture_small", args=[copy.id, key])
    assert source in table.stranger.get(reverse("console", args=[copy.id])).text
    assert table.stranger.get(source).status_code == 200


def test_a_pictures_name_stays_text_in_each_chooser(table):
    add(table, MARKER)
    for html in (
        table.warden.dialog("sheet", table.alice.id),
        table.warden.dialog("foes"),
        table.warden.dialog("ship_editor"),
        *(table.warden.page(reverse(name, args=[table.id])) for name in ("merchants", "new-beast")),
    ):
        assert "&lt;img src=x" in html
        assert "<img src=x" not in html
