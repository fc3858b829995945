import re

from campaigns.engine import dice
from campaigns.party.rules.clock import clock
from campaigns.party.rules.travel import journey_on


def test_the_date_reaches_phones_and_the_screen(table):
    assert table.alice.reads("party-today") == ""
    table.warden.do("pass_days", days=5)
    assert table.alice.reads("party-today") == table.screen.reads("party-today") == "Day 6"
    table.warden.do("set_calendar", months="Thaw 30\r\nFrost 28", month="frost", day=28, year=412)
    table.warden.do("pass_days", days=1)
    assert table.alice.reads("party-today") == "1 Thaw 413"
    assert "Thaw 30\nFrost 28" in table.warden.dialog("time")
    table.warden.do("set_calendar", months="")
    table.warden.do("set_day", day=3)
    assert table.alice.reads("party-today") == "Day 3"


def test_a_bad_calendar_is_refused_at_its_field(table):
    assert "Line 2" in table.warden.attempt("set_calendar", months="Thaw 30\nFrost")["months"]


def test_the_warden_sees_who_is_out_of_step_with_the_world(wood):
    wood.warden.do("pass_apart", who=wood.alice.id, where="Fairy", days=5)
    assert "5 days behind the world" in wood.warden.dialog("character", wood.alice.id)
    assert "behind" not in wood.warden.dialog("character", wood.bob.id)


def test_a_journey_follows_the_load_and_gives_its_end_a_page(wood):
    wood.edit("Bob", gear=900)
    assert "Speed 10: 2 points a day" in wood.warden.dialog("travel")
    wood.warden.do("set_out", destination="Mossgate", easy=3)
    assert wood.alice.reads("party-today") == "Day 4 · Mossgate"
    assert [page.name for page in wood.campaign.pages.all()] == ["Mossgate"]
    wood.undo()
    assert (clock(wood.board).day, clock(wood.board).place) == (1, "")
    assert not wood.campaign.pages.exists()


def test_a_refused_journey_leaves_no_page(wood):
    assert list(wood.warden.attempt("set_out", destination="Mossgate")) == ["days"]
    assert not wood.campaign.pages.exists()


def test_encounter_checks_are_the_wardens_alone(wood, monkeypatch):
    faces = iter([6, 1, 6, 2])
    monkeypatch.setattr(dice.chance, "choice", lambda options: next(faces))
    wood.warden.do("set_out", destination="Mossgate", days=2, chance=1)
    assert "An encounter, on the night of day 1" in wood.warden.reads("party-due")
    wood.warden.do("travel_on")
    assert wood.warden.do("encounter_check", chance=2) == "Encounter check, 2 in 6: 2. An encounter!"
    assert clock(wood.board).place == "Mossgate"
    assert not any("Encounter check" in seen for seen in wood.everything_for(wood.alice))


def test_an_undone_journey_meets_the_same_dice_again(wood):
    def checks():
        wood.warden.do("set_out", destination="Mossgate", days=40, chance=1)
        return wood.campaign.lines.filter(to_table=False).latest("id").text

    first = checks()
    for _ in range(3):
        wood.undo()
        assert checks() == first


def test_travel_starts_from_the_last_journeys_encounter_chance(wood):
    def offered():
        return re.findall(r'name="chance"\s+value="(\d)"[^>]* checked', wood.warden.dialog("travel"))

    assert offered() == ["0"]
    wood.warden.do("set_out", destination="Mossgate", days=1, chance=5)
    if journey_on(wood.board):
        wood.warden.do("stop_short")
    assert offered() == ["5"]


def test_a_journey_starts_from_the_place_that_holds_the_room(wood):
    def offered(note):
        wood.warden.do("note", text=note)
        return re.search(r'name="origin"\s+value="(.*?)"', wood.warden.dialog("travel"))[1]

    assert offered("@ Ludder") == "Ludder"
    assert offered("@ Ludder > The Ram") == "Ludder"
    wood.warden.do("set_out", origin="Ludder", destination="Mossgate", days=1)
    assert offered("@ The Weald > Mossgate") == "Mossgate"
    assert offered("@ Mossgate > Chapel > Crypt") == "Mossgate"
