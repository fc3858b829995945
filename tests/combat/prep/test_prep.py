import pytest
from django.urls import reverse

from campaigns.engine.creatures import Creature
from combat.prep import bestiary
from combat.prep.fights import fights_of
from tests.cast import text_of


def post(table, route, *args, **data):
    return table.warden.client.post(reverse(route, args=[table.id, *args]), data)


def foes(table):
    return [(creature.name, creature.hidden) for creature in table.board.all(Creature) if creature.transient]


def only_fight(table):
    (fight,) = fights_of(table.campaign)
    return fight


@pytest.mark.parametrize(("system", "procedure"), [("mothership", "mothership"), ("bx", "speed_dice")])
def test_a_fight_is_prepared_from_the_bestiary_and_a_new_foe_and_played(make_table, system, procedure):
    table = make_table(system)
    post(table, "new-beast", name="Crawler", weapons="Sting 1d6")
    post(table, "fights", name="Cellar")
    plan, beast = only_fight(table).plan.id, table.campaign.beasts.get().id
    post(table, "fight", plan, name="Cellar", procedure=procedure, beast=beast, count=3)
    post(table, "fight-new-foe", plan, name="Mother", keep="on")
    crawlers, mother = (row.key for row in only_fight(table).rows)
    rows = {f"count-{crawlers}": 2, f"count-{mother}": 1, f"hidden-{mother}": "on"}
    post(table, "fight", plan, name="The cellar", procedure=procedure, **rows)
    table.start("The cellar")
    assert table.board.scene.procedure == procedure
    assert foes(table) == [("Crawler 1", False), ("Crawler 2", False), ("Mother", True)]
    assert bestiary.names(table.campaign) == ["Crawler", "Mother"]


def test_a_refused_page_keeps_what_was_typed_and_changes_nothing(make_table):
    table = make_table("bx")
    post(table, "new-beast", name="Toad")
    twice = post(table, "new-beast", name="TOAD", notes="Sings at dusk").content.decode()
    assert "The bestiary already has TOAD." in twice
    assert "Sings at dusk" in twice
    post(table, "fights", name="Pond")
    plan = only_fight(table).plan.id
    post(table, "fight-new-foe", plan, name="Newt", count=150)
    assert "at most 200 creatures" in text_of(post(table, "fight-new-foe", plan, name="Eel", count=51).text)
    assert [(row.foe.name, row.count) for row in only_fight(table).rows] == [("Newt", 150)]


def test_a_foe_made_up_on_the_spot_is_kept_whole_and_once(make_table):
    table = make_table("bx")
    table.warden.do("start_fight", name="Toad", count=2, max_hp=4)
    toad = table.piece("Toad 2").id
    table.warden.do("hurt", who=toad, amount=3)
    assert table.warden.do("keep_foe", who=toad) == "Toad is now in the bestiary."
    assert table.warden.do("keep_foe", who=toad) == "Toad is already in the bestiary."
    table.warden.do("summon", beast=table.campaign.beasts.get().id)
    assert table.piece("Toad 3").hp == 4


def test_another_games_foes_and_fights_wait_out_of_sight(table):
    post(table, "new-beast", name="Crawler")
    table.settings(system="bx")
    assert (bestiary.names(table.campaign), fights_of(table.campaign)) == ([], [])


def test_another_tables_foe_cannot_be_summoned(make_table):
    ours, theirs = make_table("bx"), make_table("bx")
    post(theirs, "new-beast", name="Toad")
    assert "beast" in ours.warden.attempt("summon", beast=theirs.campaign.beasts.get().id)


@pytest.mark.parametrize(("game", "choices"), [("bx", 3), ("mothership", 0)])
def test_a_new_fight_offers_the_games_procedures_if_it_has_several(make_table, game, choices):
    table = make_table(game)
    post(table, "new-beast", name="Toad")
    for dialog in ("foes", "bestiary"):
        assert table.warden.dialog(dialog).count('name="procedure"') == choices


def test_a_change_in_the_armoury_reaches_the_bestiary_and_prepared_fights(make_table):
    table = make_table("bx")
    table.warden.do("stock_armoury", weapons="Flail d8")
    post(table, "fights", name="Ford")
    post(
        table, "fight-new-foe", only_fight(table).plan.id, name="Bandit", weapons="Flail\nBolas d4", keep="on"
    )

    def dice():
        kept = bestiary.creature_of(table.campaign.beasts.get()), only_fight(table).rows[0].foe
        return [[weapon.damage for weapon in foe.weapons] for foe in kept]

    table.warden.do("stock_armoury", weapons="Flail d10\nBolas d6")
    assert dice() == [["1d10", "1d4"]] * 2
    table.undo()
    assert dice()[0][0] == dice()[1][0] == "1d8"
