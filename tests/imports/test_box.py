import json
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.urls import reverse
from msgspec.structs import replace

from campaigns.engine.creatures import Creature, Side, characters
from campaigns.games.old_school.adventurers import Attack
from campaigns.games.old_school.arms import Shield, Weapon
from campaigns.imports import adding
from campaigns.imports.models import Draft
from campaigns.imports.readers.names import singular
from combat.prep import bestiary
from ships.importing import MOST_SHIPS
from tests.cast import committing, text_of
from tests.imports.kit import INPUTS

LEECHES = "3 Hull Leeches [C:55 Rasp 2d10 DMG I:30 AP:5 W:3(20)]"
IMPS = "8 Bog Imps: AC 6 [13], HD 1–1 (3hp), Att 2 × claw (1d4), THAC0 19 [0], ML 7 (9 with chief), XP 5"


class Controls(HTMLParser):
    """What a browser would send for a page's form as it stands."""

    def __init__(self, page):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "name" not in attrs:
            return
        if tag == "textarea":
            self.open = attrs["name"]
        elif tag == "input" and (attrs["type"] not in ("checkbox", "radio") or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "on" if attrs["type"] == "checkbox" else "")

    def handle_data(self, data):
        if self.open:
            self.values[self.open], self.open = data.removeprefix("\n").replace("\n", "\r\n"), None


class Box:
    def __init__(self, table, source, purpose=""):
        self.table, self.client = table, table.warden.client
        data = {"text": source} if isinstance(source, str) else {"file": SimpleUploadedFile("mine", source)}
        self.send(f"{reverse('imports:box', args=[table.id])}?for={purpose}", data)

    def send(self, path, data):
        with committing():
            response = self.client.post(path, data, follow=True)
        self.path = response.redirect_chain[-1][0] if response.redirect_chain else path
        self.page = response.content.decode()
        self.text = text_of(self.page)
        return self

    def press(self, button, **changes):
        """A change such as `hp_0="5"` is to the field `hp` of the first entry."""
        named = {
            "-".join(key.rsplit("_", 1)[::-1]) if key[-1].isdigit() else key: value
            for key, value in changes.items()
        }
        return self.send(self.path, Controls(self.page).values | named | {"do": button})


def foes(table):
    return [foe for foe in table.board.all(Creature) if foe.side is Side.FOES]


def sample(name):
    return (INPUTS / name).read_bytes()


@pytest.fixture
def folk(make_table):
    return make_table("bx")


def test_from_text_to_a_fight(table):
    before, box = table.board, Box(table, LEECHES)
    assert table.board == before
    assert box.press("fight").path == table.warden.path
    assert [(foe.name, foe.combat, foe.health, foe.armor) for foe in foes(table)] == [
        (f"Hull Leech {number}", 55, 20, 5) for number in (1, 2, 3)
    ]
    assert not Draft.objects.exists()
    table.undo()
    assert table.board == before


def test_a_then_a_round_then_b_then_a_again_doubles_nothing(table):
    Box(table, LEECHES).press("fight")
    table.advance()
    Box(table, "Drone [C:30 W:1]").press("fight")
    again = Box(table, LEECHES)
    assert "Already in this fight" in again.text
    assert "not added again: Hull Leech" in again.press("fight").text
    assert len(foes(table)) == 4
    again.press("fight", again_0="on")
    assert [foe.name for foe in foes(table)][-3:] == ["Hull Leech 4", "Hull Leech 5", "Hull Leech 6"]


def test_a_second_press_adds_nothing(table):
    box = Box(table, LEECHES)
    path, values = box.path, Controls(box.page).values | {"do": "fight", "0-again": "on"}
    box.send(path, values)
    assert "added already" in box.send(path, values).text
    assert len(foes(table)) == 3


def test_hidden_foes_leave_no_trace(table):
    Box(table, LEECHES).press("fight", hidden="on")
    assert len(foes(table)) == 3
    assert "Leech" not in "".join(table.everything_for(table.alice))


def test_a_bad_correction_is_marked_and_all_typing_is_kept(table):
    box = Box(table, LEECHES).press("fight", combat_0="lots", name_0="Lamprey")
    assert "“lots” is not a whole number." in box.text
    assert (Controls(box.page).values["0-name"], foes(table)) == ("Lamprey", [])
    box.press("fight", combat_0="60", health_0="30", count_0="1", attacks_0="Spit 1d5 DMG AA")
    (foe,) = foes(table)
    assert (foe.health, foe.max_health) == (30, 30)
    assert (foe.name, foe.combat, foe.weapons[0].damage, foe.weapons[0].anti_armor) == (
        "Lamprey",
        60,
        "1d5",
        True,
    )


def test_unreadable_text_stays_in_the_box(table):
    box = Box(table, "Only prose, sadly.")
    assert "Nothing here could be read" in box.text
    assert Controls(box.page).values["text"] == "Only prose, sadly."


def test_another_games_creature_is_named_and_left_out(table):
    box = Box(table, f"{IMPS}\n{LEECHES}")
    assert "this campaign plays Mothership" in box.text
    box.press("all").press("fight")
    assert {foe.group for foe in foes(table)} == {"Hull Leech"}


def test_a_secret_section_reaches_no_player(table):
    Box(table, sample("foundry-mothership.json")).press("keep")
    rook = table.join("Rook Adeyemi")
    sheet = table.piece("Rook Adeyemi")
    assert (sheet.health, sheet.max_health, sheet.wounds, sheet.secret) == (9, 16, 1, "Carries the parasite.")
    path = reverse("exports:character", args=[table.id, sheet.id])
    assert "parasite" not in "".join([*table.everything_for(rook), rook.page(path)])
    assert table.alice.get(path).status_code == 404


def test_a_ship(table):
    box = Box(table, "Ore tug: Speed 30, Combat 20, Fuel 8/12, Hull 7").press("keep")
    assert box.path == table.warden.path
    tug = table.piece("Ore tug")
    assert (tug.speed, tug.combat, tug.fuel, tug.tank, tug.hull) == (30, 20, 8, 12, 7)


def test_a_roster_twice(folk):
    assert "Brannoch, the Younger join the party" in Box(folk, sample("roster.csv")).press("keep").text
    assert "not added again" in Box(folk, sample("roster.csv")).press("keep").text
    aldous = folk.piece("Aldous Penn")
    assert (len(characters(folk.board)), aldous.player, aldous.hp, aldous.weapons[0].cleave) == (
        5,
        "Sam",
        8,
        2,
    )


def test_saves_are_shown_corrected_and_kept(folk):
    box = Box(folk, "Imp: AC 6 [13], HD 1 (3hp), SV D12 W13 P14 B15 S16")
    assert Controls(box.page).values["0-saves"] == "D12 W13 P14 B15 S16"
    assert "Write all five" in box.press("fight", saves_0="F1").text
    box.press("fight", saves_0="D10 W- P14 B15 S16")
    assert [(foe.save_doom, foe.save_ray, foe.save_spell) for foe in foes(folk)] == [(10, None, 16)]


def test_two_of_one_name_are_pointed_out(folk):
    box = Box(folk, "Imp: AC 6 [13], HD 1 (3hp)\nimp: AC 5 [14], HD 2 (9hp)")
    assert box.text.count("has the same name") == 1


def test_a_leader_is_offered(folk):
    Box(folk, IMPS).press("fight", with_leader_0="on", procedure="speed_dice")
    *imps, chief = foes(folk)
    assert (len(imps), imps[0].attacks, folk.board.scene.procedure) == (
        8,
        (Attack("Claw", "1d4", 2),),
        "speed_dice",
    )
    assert (chief.name, chief.leader, chief.morale, chief.band) == ("Bog Imp chief", True, 9, imps[0].band)


@pytest.mark.parametrize(
    ("setting", "turn", "ac"), [("descending", False, 12), ("ascending", True, 12), ("ascending", False, 7)]
)
def test_a_lone_ac_and_what_follows_from_hit_dice(folk, setting, turn, ac):
    folk.house_rules(armour_class=setting)
    box = Box(folk, "Wolf: AC 7, HD 2+2")
    assert "stands alone" in box.text and "average of 2d8+2" in box.text
    (box.press("turn") if turn else box).press("fight")
    assert [(foe.ac, foe.hp, foe.bonus) for foe in foes(folk)] == [(ac, 11, 2)]


def test_a_long_bestiary_is_corrected_page_by_page_and_kept_once(folk):
    text = "\n".join(f"Beast {number}: AC 7 [12], HD 1 (4hp)" for number in range(210))
    box = Box(folk, text).press("2", name_0="First").press("fight")
    assert "at most 200 creatures" in box.text
    assert "First, Beast 1," in box.press("keep").text
    assert box.path == reverse("bestiary", args=[folk.id])
    assert "Now in the bestiary: Beast 0. Already" in Box(folk, text).press("keep").text


def test_in_a_long_preview_what_needs_checking_comes_first(folk):
    text = "\n".join(
        f"Beast {number}: AC 12, HD 1, ML {'high' if number == 29 else 7}" for number in range(30)
    )
    box = Box(folk, text)
    assert (Controls(box.page).values["0-name"], "come first: 1 of 30" in box.text) == ("Beast 29", True)


def test_loot_twice(folk):
    Box(folk, sample("roster.csv")).press("keep")
    for _ in range(2):
        box = Box(folk, sample("loot.csv")).press("keep")
    assert "Already in the party's treasure" in box.text
    pearls = folk.piece("Pearl necklace")
    assert (pearls.quantity, pearls.value, pearls.holder) == (1, 120000, folk.piece("Aldous Penn").id)


@pytest.mark.parametrize("system", ["mothership", "bx"])
def test_a_sheet_moves_between_campaigns_whole(make_table, system):
    home, away = make_table(system), make_table(system)
    own = {"name": "Zoë, “the Red”", "notes": "Two\nlines", "secret": "A spy", "conditions": ("Floating",)}
    if system == "bx":
        own |= {"weapons": (Weapon("Sword +1", "1d8+1", cleave=3),), "attacks": (Attack("Horns", "1d4"),)}
        own |= {"shield": Shield("Pavise", 10), "max_hp": 9, "hp_lost": 4, "ac": 8, "level": 3, "xp": 4100}
        own |= {"save_ray": 13}
    else:
        own |= {"combat": 41, "max_health": 16, "health_lost": 7, "wounds": 1, "stress": 9, "armor": 3}
    home.put(sheet := replace(home.piece("Alice"), **own))
    response = home.warden.get(reverse("exports:character", args=[home.id, sheet.id]))
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''zo%C3%AB-the-red.json"
    Box(away, response.content).press("keep")
    assert replace(away.piece(sheet.name), id=sheet.id) == sheet


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer Facedown"),
        ({"version": "1"}, "the number 1 as `version`"),
        ({"format": "facedown-archive"}, "archive"),
        ({"sheet": {"kind": "spacer", "name": "A", "combat": "high"}}, "combat"),
        (
            {"sheet": {"kind": "spacer", "name": "A", "weapons": [{"name": "B", "damage": "9999d6"}]}},
            "200 dice",
        ),
    ],
)
def test_a_bad_character_file_is_refused_with_the_cause(table, change, cause):
    file = {"format": "facedown-character", "version": 1, "sheet": {"kind": "spacer", "name": "A"}} | change
    assert cause in Box(table, json.dumps(file).encode()).text.partition("What it reads")[0]
    assert not Draft.objects.exists()


def test_singulars():
    plurals = "Imps, ratmen, WOLVES, Thieves, Harpies, Zombies, Pixies, Leeches, Horses, Hooves"
    plurals += ", Kings of Ash, Octopus"
    assert ", ".join(map(singular, plurals.split(", "))) == (
        "Imp, ratman, WOLF, Thief, Harpy, Zombie, Pixie, Leech, Horse, Hoof, King of Ash, Octopus"
    )


def test_htmx_is_sent_the_corrected_preview_and_a_plain_post_its_page(table):
    box = Box(table, LEECHES)
    data = Controls(box.page).values | {"0-name": "Eel", "do": "check"}
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{box.path}"}
    answer = box.client.post(box.path, data, headers=headers, follow=True).text
    assert "<b>Eel</b>" in answer
    assert "<html" not in answer
    assert box.client.post(box.path, data).url == f"{box.path}?page=1"


def test_a_long_bestiary_that_is_cut_off_is_finished_by_the_same_preview(folk, monkeypatch):
    def fail_after_one(campaign, mobs):
        if folk.campaign.beasts.exists():
            raise OperationalError("disk is full")
        keep_mobs(campaign, mobs)

    monkeypatch.setattr(adding, "_WEIGHT_OF_A_PART", 1)
    text = "\n\n".join(IMPS.replace("Bog", place) for place in ("Bog", "Fen", "Moor"))
    box, keep_mobs = Box(folk, text), bestiary.keep_mobs
    path, values = box.path, Controls(box.page).values | {"do": "keep"}
    monkeypatch.setattr(bestiary, "keep_mobs", fail_after_one)
    assert "disk is full" in box.send(path, values).text
    monkeypatch.setattr(bestiary, "keep_mobs", keep_mobs)
    assert "not added again: Bog Imp" in box.send(path, values).text
    box = Box(folk, text.replace("(3hp)", "(4hp)")).press("update").press("keep")
    assert "Updated in the bestiary: Bog Imp, Fen Imp and Moor Imp" in box.text
    assert [bestiary.creature_of(beast).max_hp for beast in folk.campaign.beasts.all()] == [4, 4, 4]


def test_loot_finds_reveals_or_makes_each_place_once(folk):
    folk.campaign.pages.create(name="Crypt", kind="place", secret=True)
    Box(folk, b"Item,Value,Place\nCup,1 gp,the crypt\nRing,2 gp,Mill\nPin,3 gp,The Mill\n").press("keep")
    assert list(folk.campaign.pages.values_list("name", "secret")) == [("Crypt", False), ("Mill", False)]
    folk.undo()
    assert list(folk.campaign.pages.values_list("name", "secret")) == [("Crypt", True)]


def test_more_ships_than_a_table_can_draw_are_refused(make_table):
    rows = "".join(f"Tug {number},30,20,5\n" for number in range(MOST_SHIPS + 1))
    box = Box(make_table(), f"Ship,Speed,Combat,Fuel\n{rows}".encode(), "ships")
    assert f"up to {MOST_SHIPS} ships" in box.press("keep").text
