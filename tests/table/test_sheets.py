from html.parser import HTMLParser

import pytest

from campaigns.engine.refusal import Refused
from campaigns.games.mothership.spacers import Skill, Weapon
from campaigns.games.mothership.weapon_lines import read_weapon, write_weapon
from combat.mothership.forms import read_skill


class FormValues(HTMLParser):
    """What a browser would send for a form left as it was drawn."""

    def __init__(self, html):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if given.get("type") == "file":
            return
        if tag == "input" and (given.get("type") not in ("checkbox", "radio") or "checked" in given):
            self.values[given["name"]] = given.get("value", "on" if "checked" in given else "")
        elif tag in ("textarea", "select"):
            self.open = given["name"]
        elif tag == "option" and "selected" in given:
            self.values[self.open] = given["value"]

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open:
            self.values[self.open], self.open = data, None


def test_saving_an_untouched_sheet_changes_nothing(fight):
    before = fight.board
    for who in (fight.alice.id, fight.hunter):
        fight.warden.do("edit_sheet", **FormValues(fight.warden.dialog("sheet", who)).values)
    assert fight.board == before


def test_a_sheet_saved_late_does_not_put_back_lost_health(table):
    values = FormValues(table.alice.dialog("sheet", table.alice.id)).values
    table.warden.do("hurt", who=table.alice.id, amount=5)
    table.alice.do("edit_sheet", **values | {"combat": 45, "conditions": "Limping\r\n\r\nDeaf"})
    alice = table.piece("Alice")
    assert (alice.health, alice.combat, alice.conditions) == (10, 45, ("Limping", "Deaf"))
    assert "Combat 45 (was 40)" in table.warden.reads("log")


def test_the_wardens_secret_is_neither_shown_to_nor_changed_by_the_player(table):
    values = FormValues(table.warden.dialog("sheet", table.alice.id)).values
    before = table.alice.panels()
    table.warden.do("edit_sheet", **values | {"secret": "MARKER"})
    assert table.alice.panels() == before
    assert "MARKER" not in "".join(table.everything_for(table.alice))
    table.alice.do("edit_sheet", **values | {"secret": "mine"})
    assert table.piece("Alice").secret == "MARKER"


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("health", 16, "at most 15"),
        ("wounds", 3, "at most 2"),
        ("weapons", "Stick", "no damage"),
        ("name", "bob", "already"),
    ],
)
def test_a_bad_entry_is_refused_at_its_field(table, field, typed, reason):
    values = FormValues(table.alice.dialog("sheet", table.alice.id)).values
    assert reason in table.alice.attempt("edit_sheet", **values | {field: typed})[field]


def test_a_player_changes_only_their_own(table):
    assert table.alice.attempt("edit_sheet", who=table.bob.id, name="Fool")
    assert table.alice.attempt("hurt", who=table.bob.id, amount=1)
    assert table.alice.attempt("stress", who=table.bob.id, by=1)
    assert "Rivet gun" not in table.alice.dialog("sheet", table.bob.id)


@pytest.mark.parametrize(
    ("typed", "weapon"),
    [
        ("Pulse rifle 3d10", Weapon("Pulse rifle", "3d10")),
        ("Cutter: 1D100 DMG (Melee, anti-armor)", Weapon("Cutter", "1d100", True, True)),
        ("M41 carbine - 2d10 + 1", Weapon("M41 carbine", "2d10+1")),
        ("Scalpel 1d5 [+] melee", Weapon("Scalpel", "1d5 [+]", True)),
        ("Fists 3", Weapon("Fists", "3")),
        ("d10", Weapon("Attack", "1d10")),
    ],
)
def test_weapons_are_read_as_people_type_them(typed, weapon):
    assert read_weapon(typed) == weapon == read_weapon(write_weapon(weapon))


def test_skills_are_read_as_people_type_them():
    assert [read_skill(typed) for typed in ("Zero-G", "Firearms (+15)", "Surgery: 20")] == [
        Skill("Zero-G", 10),
        Skill("Firearms", 15),
        Skill("Surgery", 20),
    ]
    with pytest.raises(Refused, match="10, 15 or 20"):
        read_skill("Luck +50")


def test_damage_by_hand_waits_for_a_missing_health_and_shows_its_result(make_table):
    table = make_table()
    table.warden.do("hurt", who=table.alice.id, amount=13)
    values = FormValues(table.alice.dialog("sheet", table.alice.id)).values
    table.alice.do("edit_sheet", **values | {"max_health": 10})
    assert (table.piece("Alice").health, table.piece("Alice").wounds) == (7, 1)
    table.warden.do("heal", who=table.alice.id, amount=2)
    assert "Alice: healed 2, now at Health 9 of 10." in table.bob.reads("log")


def test_a_sheet_cannot_take_a_name_that_differs_only_in_its_apostrophe(table):
    table.edit("Bob", name="O'Brien")
    errors = table.alice.attempt("edit_sheet", who=table.alice.id, name="O’Brien")
    assert errors == {"name": "There is already someone called O’Brien."}
