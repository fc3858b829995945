"""Archives that hold what an old-school sheet leaves on the board, as written and as edited by hand."""

import json
from contextlib import suppress

import pytest

from campaigns.engine.refusal import Refused
from campaigns.exports.archive.packing import pack
from campaigns.table.state import TableState
from tests.cast import Person
from tests.exports.archive.fuzzing import places
from tests.exports.archive.kit import restored

KINDS = ("pending_spell", "dropped", "light", "dungeon_turns", "making", "hit_point_roll", "class_book")


@pytest.fixture
def table(make_table):
    table = make_table("bx")
    warden, alice = table.warden, {"who": table.alice.id}
    table.settings(review_first=True)
    table.edit("Alice", calling="Elf", level=3, xp=40_000, max_hp=9, intelligence=13, strength=13)
    warden.do("level_up", level=4, by_class=True, slots="2+2", next_level=32_000, **alice)
    warden.do("roll_hit_points", level=5, **alice)
    warden.do("add_gear", lines="Torch x2 (lit), Lantern (lit), Oil, Chain mail, Shield", **alice)
    warden.do("drop_gear", item="Torch", count=1, in_hand=True, **alice)
    warden.do("edit_spells", spells="Zap, 1d4 damage, save for half", slots="2", **alice)
    warden.do("begin_turns")
    warden.do("light_shared", light="Torch")
    warden.do("cast", spell="Zap", targets=table.alice.id, **alice)
    warden.do("make_character", who=table.bob.id, how="random")
    return table


def play(campaign, table):
    """Tries what the pieces are for. A refusal is sound, and a crash is raised."""
    warden, alice = Person(campaign, campaign.get_absolute_url()), table.alice.id
    warden.client.force_login(campaign.warden)
    ids = {type(piece).__struct_config__.tag: piece.id for piece in table.board}
    for dialog in (
        "turns/",
        f"level/?about={alice}",
        f"gear-ground/?about={alice}",
        f"cast/?about={alice}/Zap",
    ):
        assert warden.get(f"dialog/{dialog}").status_code < 500
    warden.attempt("pass_turn")
    warden.attempt("pick_up_gear", who=alice, dropped=ids["dropped"])
    warden.attempt("spell_faces", id=ids["pending_spell"], **{f"{alice}/save_spell": 10})
    warden.attempt("show_spell", id=ids["pending_spell"])
    warden.attempt("finish_making", who=table.bob.id, page="review", tries=1)
    warden.attempt("level_up", who=alice, level=5, roll=True, by_class=True)
    warden.attempt("nights_rest")
    assert warden.get().status_code == 200


def test_each_kind_of_piece_restores(table):
    archive = pack(table.campaign)
    assert {piece["kind"] for piece in json.loads(archive)["table"]["board"]} >= {*KINDS}
    assert TableState(restored(archive).id).board == table.board


@pytest.mark.parametrize("odd", [0, -7, 10**6, "", "1d0"])
def test_odd_values_are_refused_or_playable(table, odd):
    packed, played = pack(table.campaign), 0
    for kind in (*KINDS, "adventurer"):
        archive = json.loads(packed)
        piece = next(piece for piece in archive["table"]["board"] if piece["kind"] == kind)
        part = [piece["items"], piece["spells"], piece["slots"]] if kind == "adventurer" else piece
        for holder, key in list(places(part)):
            if type(holder[key]) is type(odd) and key not in ("id", "kind", "page"):
                holder[key] = odd
        with suppress(Refused):
            play(restored(archive), table)
            played += 1
    assert played
