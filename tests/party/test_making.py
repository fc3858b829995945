import pytest

from campaigns.engine.sheet_entries import Item
from campaigns.games.calls import DiceCall
from campaigns.games.old_school.adventurers import ABILITIES
from campaigns.games.old_school.spell_lines import read_spells
from campaigns.party.rules.making.draft import Draft, draft_of
from tests.cast import text_of
from tests.permissions.kit import MARKER
from trade.rules.purses import purse

SCORES = dict(zip(ABILITIES, (16, 13, 8, 14, 15, 9), strict=True))
STATS = {"strength": 30, "speed": 31, "intellect": 32, "combat": 33, "sanity": 20, "fear": 21, "body": 22}


class Maker:
    """Sends each page as the person's screen would."""

    def __init__(self, table, person=None, who=None):
        self.table, self.person = table, person or table.alice
        self.who = who or self.person.id

    @property
    def draft(self):
        return draft_of(self.table.board, self.who)

    def begin(self, how):
        self.person.do("make_character", who=self.who, how=how, tries=self.draft.tries if self.draft else 0)
        return self

    def attempt(self, command, **data):
        return self.person.attempt(
            command, who=self.who, page=self.draft.page, tries=self.draft.tries, **data
        )

    def do(self, command, **data):
        assert self.attempt(command, **data) == {}
        return self

    def typed(self, numbers, **chosen):
        return self.begin("typed").do("making_numbers", **numbers).do("making_class", **chosen)


def test_an_android_is_made_with_skills_gear_and_credits(make_table):
    table = make_table()
    maker = Maker(table).typed(STATS | {"max_health": 14, "money": 120}, calling="Android")
    assert "Choose the stat" in maker.attempt("making_details")["stat"]
    too_many = {"stat": "speed", "skills": ["Hacking", "Art"]}
    assert "1 expert or 2 trained" in maker.attempt("making_details", **too_many)["skills"]
    maker.do("making_details", stat="speed", skills="Hacking", trauma="Goes quiet")
    assert "no damage" in maker.attempt("making_gear", other_weapons="Rifle")["other_weapons"]
    maker.do("making_gear", other_weapons="Rifle 3d10, 5 shots", gear="Vaccsuit AP 3, stimpak x2")
    assert table.piece("Alice").speed is None
    maker.do("finish_making")
    alice = table.piece("Alice")
    assert [getattr(alice, stat) for stat in STATS] == [30, 21, 52, 33, 20, 81, 22]
    assert (alice.health, alice.max_wounds, alice.stress, alice.minimum_stress) == (14, 3, 2, 2)
    assert [(skill.name, skill.bonus) for skill in alice.skills][2:] == [("Mathematics", 10), ("Hacking", 15)]
    assert (alice.armor, alice.weapons[0].shots, alice.items[1]) == (3, 5, Item("Stimpak", 2))
    assert (purse(table.board, alice.id).amount, table.board.all(Draft)) == (120, ())
    assert "already made" in table.alice.attempt("make_character", who=alice.id, how="roll")[""]


def test_a_weapon_that_is_typed_among_the_gear_is_a_weapon(make_table):
    table = make_table()
    maker = Maker(table).typed(STATS, calling="Marine").do("making_details")
    maker.do("making_gear", gear="Rope, Revolver 1d10, 6 shots, gunshot, stimpak x2").do("finish_making")
    alice = table.piece("Alice")
    assert [(weapon.name, weapon.shots, weapon.wound) for weapon in alice.weapons] == [
        ("Revolver", 6, "gunshot")
    ]
    assert alice.items == (Item("Rope"), Item("Stimpak", 2))


@pytest.mark.parametrize(
    ("calling", "skills", "left"),
    [
        ("Scientist", ["Surgery"], "1 expert, 2 trained"),
        ("Marine", [], "1 expert or 2 trained"),
        ("Marine", ["Art"], "1 trained"),
        ("Marine", ["Hacking"], ""),
    ],
)
def test_the_last_page_says_which_skills_are_still_to_pick(make_table, calling, skills, left):
    table = make_table()
    maker = Maker(table).typed(STATS, calling=calling)
    maker.do("making_details", stat="speed", skills=skills).do("making_gear")
    assert table.alice.reads("making").partition("still to pick: ")[2].partition(".")[0] == left


def test_an_elf_is_made_with_real_dice(make_table):
    table = make_table("bx")
    table.alice.do("real_dice", characters=table.alice.id, on=True)
    maker = Maker(table).begin("roll")
    assert maker.attempt("making_numbers", strength="19") == {"strength": "3d6 shows 3 to 18."}
    maker.do("making_numbers", **SCORES | {"strength": "6, 6 4"}).do("making_class", calling="Elf")
    assert maker.attempt("making_details", face="7") == {"face": "A d6 shows 1 to 6."}
    maker.do("making_details", face="4", spells="Magic missile 1d6+1", alignment="Neutral")
    maker.do(
        "making_gear", weapons="Longsword", armour="Chain mail", shield="Shield", gear="dagger, 6 torches"
    )
    elf = maker.do("finish_making").table.piece("Alice")
    assert (elf.strength, elf.max_hp, elf.ac, elf.bonus, elf.damage_bonus) == (16, 5, 16, 0, 0)
    assert (elf.save_doom, elf.slots, elf.spells[0].damage, elf.described) == (
        12,
        (1,),
        "1d6+1",
        "neutral elf",
    )
    assert ([weapon.name for weapon in elf.weapons], bool(elf.shield)) == (["Longsword", "Dagger"], True)
    assert "STR 3d6 (6, 6, 4) = 16 on real dice" in table.warden.reads("log")


@pytest.mark.parametrize(("typed", "value"), [("12", 37), ("0 2", 37), ("7+5", 37)])
def test_the_app_adds_the_rest_to_real_dice(make_table, typed, value):
    maker = Maker(make_table()).begin("dice").do("making_numbers", speed=typed, money="12")
    assert (maker.draft.rolled["speed"].value, maker.draft.rolled["money"].value) == (value, 120)


@pytest.mark.parametrize("game", ["mothership", "bx", "dolmenwood"])
def test_every_random_character_can_be_played(make_table, game):
    table, callings = make_table(game), set()
    for _ in range(12):
        callings.add(Maker(table).begin("random").draft.calling)
        assert "Weapons:" in table.alice.reads("making")
    alice = Maker(table).do("finish_making").table.piece("Alice")
    assert alice.weapons and alice.standing and len(callings) > 2


def test_the_warden_sees_each_try_and_other_players_see_none(wood):
    maker = Maker(wood).begin("roll")
    first = maker.draft.rolled
    assert "has changed" in wood.alice.attempt("make_character", who=wood.alice.id, how="roll", tries=0)[""]
    assert maker.begin("roll").draft.rolled != first
    assert "Making Alice, try 2: STR 3d6 (" in wood.warden.reads("log")
    assert "Alice is being made try 2" in wood.warden.reads("being-made")
    assert not any("Making Alice" in seen for seen in wood.everything_for(wood.bob))
    assert "only your own" in wood.bob.attempt("make_character", who=wood.alice.id, how="roll", tries=2)[""]


def test_changing_class_and_back_is_no_second_roll_for_hit_points(wood):
    maker = Maker(wood).typed(SCORES, calling="Thief", kindred="Human").do("making_details")
    rolled = maker.draft.rolled["hit die d4"]
    for calling in ("Knight", "Friar", "Thief"):
        maker.do("making_page", to="class").do("making_class", calling=calling, kindred="Human")
        maker.do("making_details")
    assert maker.draft.rolled["hit die d4"] == rolled
    thief = maker.do("making_gear").do("finish_making").table.piece("Alice")
    assert (thief.ac, thief.rolls[0].name, thief.kindred) == (11, "Climb Wall", "Human")


def test_a_draft_that_is_put_aside_is_taken_up_where_it_was(wood):
    maker = Maker(wood).typed(SCORES, calling="Friar", kindred="Mossling").do("making_page", to="aside")
    assert "Go on making them" in wood.alice.reads("making")
    maker.begin("go_on")
    assert "2 of 4" in wood.alice.reads("making")


def test_the_warden_makes_one_for_someone_with_no_phone_and_can_undo_it(make_table):
    table = make_table()
    table.warden.do("add_character", name="Hob")
    assert "Make Hob" in table.warden.reads("being-made")
    maker = (
        Maker(table, table.warden, table.piece("Hob").id).begin("roll").do("making_class", calling="Marine")
    )
    maker.do("making_details", skills=["Firearms", "Hacking"]).do("making_gear").do("finish_making")
    assert len(table.piece("Hob").skills) == 4
    table.undo()
    assert (table.piece("Hob").calling, purse(table.board, maker.who).amount) == ("", 0)
    assert "Ready to play" in table.warden.reads("being-made")


def test_a_death_in_a_fight_is_followed_by_a_new_character_on_the_same_phone(table):
    table.start("Warehouse ambush")
    table.warden.do("set_alive", who=table.alice.id)
    assert "A new character" in table.alice.reads("making")
    assert list(table.alice.attempt("make_character", name="Bob", how="random")) == ["name"]
    table.alice.do("make_character", name="Vey", how="random")
    Maker(table, who=table.piece("Vey").id).do("finish_making")
    assert table.alice.reads("me").startswith("Vey")
    assert table.alice.reads("making") == ""


def test_what_is_typed_stays_text(wood):
    wood.edit("Alice", name=MARKER)
    maker = Maker(wood).typed(SCORES, calling="Friar", kindred="Elf")
    maker.do("making_details", spells=MARKER, alignment=MARKER).do("making_gear", gear=MARKER)
    for page in ("gear", "details"):
        maker.do("making_page", to=page)
    for person in (wood.alice, wood.warden):
        seen = "".join(map(str, person.pushes()))
        assert "&lt;img src=x" in seen
        assert "<img src=x" not in seen


def test_a_new_cleric_casts_nothing_until_level_two(wood):
    maker = Maker(wood).typed(SCORES, calling="Cleric", kindred="Human")
    maker.do("making_details").do("making_gear").do("finish_making")
    alice = {"who": wood.alice.id}
    wood.edit("Alice", spells=read_spells("Light"))
    assert "No rank 1 slot" in wood.alice.attempt("cast", spell="Light", **alice)[""]
    wood.warden.do("level_up", level=2, by_class=True, **alice)
    assert wood.piece("Alice").slots == (1,)


def test_a_thief_who_is_called_on_to_listen_uses_hear_noise(make_table):
    table = make_table("bx")
    Maker(table).typed(SCORES, calling="Thief").do("making_details").do("making_gear").do("finish_making")
    assert "Listen" not in table.alice.reads("sheet")
    assert text_of(table.alice.dialog("own_rolls", table.alice.id)).count("Hear noise") == 1
    table.warden.do("call", who=table.alice.id, stat="listen")
    assert table.board.all(DiceCall)[0].target == 2
