"""Whole sessions, and the drafts that they give. Read the files in `drafts/` as a stranger would."""

import re
from pathlib import Path

import pytest

from campaigns.engine.creatures import Creature
from campaigns.journal import reports
from tests.journal.evenings import Evening, barrow, salvage
from tests.journal.kit import address, edit_page, end, page_of, reads, report_of, take_notes


@pytest.mark.parametrize(("game", "play"), [("mothership", salvage), ("dolmenwood", barrow)])
def test_terse_notes_give_a_report_that_a_redraft_leaves_alone(make_table, monkeypatch, game, play):
    table = make_table(game)
    play(evening := Evening(table, monkeypatch))
    report = evening.end()
    expected = (Path(__file__).parent / "drafts" / f"{play.__name__}.md").read_text("utf-8")
    assert report.text.replace("\xa0", " ") == expected.strip()
    assert table.change(lambda state: reports.compare(state, report)).changes == 0
    assert table.change(lambda state: reports.exposed(state, report)) == []


def test_a_note_is_signed_with_its_characters_last_name_or_by_the_player_of_several(make_table):
    table = make_table()
    take_notes(table.alice, "I knocked")
    take_notes(table.bob, "I hid")
    table.edit("Alice", name="Alys")
    table.edit("Bob", player="Jo")
    table.join("Bob's dog", table.bob.client)
    assert re.findall(r"(Al\w+|Bob|Jo)[\w' ]*: “(.*?)”", end(table).text.split("What happened")[1]) == [
        ("Alys", "I knocked."),
        ("Jo", "I hid."),
    ]


def test_a_page_lists_the_notes_that_name_it_without_brackets_for_those_who_may_read_them(make_table):
    table = make_table()
    take_notes(table.warden, "[[Hob Tarrant]] waved", "paid hob in full", "a pot on the hob")
    take_notes(table.warden, "! hob lies", "rain :::warden hob knows :::")
    key = page_of(table, "Hob Tarrant").key
    said = "paid hob|on the hob|hob lies|hob knows|rain"
    assert re.findall(said, reads(table.alice, "journal-page", key)) == ["paid hob"]
    assert len(re.findall(said, reads(table.warden, "journal-page", key))) == 4


def test_a_page_that_is_made_secret_is_not_published_by_a_first_name_or_a_later_mention(make_table):
    table = make_table()
    take_notes(table.warden, "[[Ned Pike]] waved", "@ Dock", "paid ned", "it rained", "ned pike left")
    assert "[[Ned Pike|Ned]]. It rained. Ned Pike left." in end(table).text
    edit_page(table, page_of(table, "Ned Pike"), secret=True)
    assert table.change(lambda state: reports.publish(state, report_of(table))) == 3
    assert "It rained." in report_of(table).edition_text and "Ned" not in report_of(table).edition_text


def test_a_draft_knows_its_ships_and_tells_a_successor_once(table):
    table.warden.do("retire", who=table.bob.id, successor="Rook")
    ship = next(piece.name for piece in table.board if getattr(piece, "crew", None))
    take_notes(table.warden, f"@ {ship} > Hold")
    text = end(table).text
    assert text.count("Rook") == 1
    assert f"We left the crew at [[Hold]], aboard the [[{ship}]]." in text


def test_a_foe_that_has_left_the_board_keeps_its_capital_unless_it_is_a_kind(make_table):
    table = make_table("bx")
    table.warden.do("start_fight", procedure="morale", name="Scav", count=2, max_hp=1)
    for name in ("Ogre", "Grimwald"):
        table.warden.do("add_foes", name=name, max_hp=1)
    table.advance()
    table.warden.do(
        "hurt", who=[piece.id for piece in table.board.all(Creature) if piece.transient], amount=5
    )
    table.warden.do("end_scene", scene=table.board.scene.id)
    take_notes(table.warden, "one scav, his ogre and scavs all owed grimwald")
    assert "One scav, his ogre and scavs all owed Grimwald." in end(table).text


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_secret_in_mid_note_leaves_the_note_one_line_wherever_it_is_shown(make_table, gap):
    table = make_table()
    take_notes(table.warden, gap.join(("[[Hob]] slipped", ":::warden", "I *pushed* him", ":::", "and fell")))
    pages = (address(table, "session", 0), address(table, "journal-page", page_of(table, "Hob").key))
    secret = ' <span class="secret-words">(Warden only: I <em>pushed</em> him)</span>'
    for person, between in ((table.alice, ""), (table.warden, secret)):
        for html in (*map(person.page, pages), "".join(person.panels().values())):
            assert f"</a> slipped{between} and fell</p>" in html


def test_someone_who_falls_between_fights_is_seen_to_get_up(make_table):
    table = make_table("bx")
    table.edit("Bob", max_hp=4)
    table.warden.do("hurt", who=table.bob.id, amount=4)
    table.warden.do("heal", who=table.bob.id, amount=2)
    assert end(table).text.endswith("Bob went down. Bob was brought round.")
