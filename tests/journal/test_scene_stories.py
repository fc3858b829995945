"""Scenes that are played at a table, as the report tells them."""

import re
from random import Random

import pytest

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.stories.deeds import DEEDS
from campaigns.engine.stories.telling import rounds_in_words
from campaigns.engine.words import unlabelled
from campaigns.games.calls import Call
from campaigns.table.models import Line
from tests.journal.kit import end, take_notes
from tests.journal.scenes import drafted, give_spells, play_out
from tests.table import autoplay

FIGHTS = {
    "mothership": ("mothership", "Warehouse ambush"),
    "morale": ("folk", "Goblins at the ford"),
    "speed_dice": ("folk", "Goblins in the mill"),
}


def end_scene(table):
    table.warden.do("end_scene", scene=table.board.scene.id)


def start_fight(make_table, system="mothership", procedure=""):
    table = make_table(system)
    for name in ("Alice", "Bob"):
        table.edit(name, **{"max_health" if system == "mothership" else "max_hp": 8})
    table.warden.do("start_fight", procedure=procedure, name="Rat", count=2)
    for rat in ("Rat 1", "Rat 2"):
        table.edit(
            rat,
            **{"max_health": 1, "max_wounds": 1} if system == "mothership" else {"max_hp": 1, "morale": 7},
        )
    return table


def play_a_round(table):
    table.advance()
    while not table.current_stage.stage.opens_round:
        table.advance()


def fell(table, name):
    table.warden.do("hurt", who=table.piece(name).id, amount=99)


@pytest.mark.parametrize(
    ("system", "procedure"), [("mothership", ""), ("bx", "morale"), ("bx", "speed_dice"), ("bx", "by_hand")]
)
def test_a_round_that_was_only_opened_is_not_counted(make_table, system, procedure):
    table = start_fight(make_table, system, procedure)
    play_a_round(table)
    table.advance()
    assert table.board.scene.round == 2
    with autoplay.what_if(table):
        assert "”, after round 1." in end(table).text
    with autoplay.what_if(table):
        fell(table, "Rat 1")
        end_scene(table)
        assert "After two rounds" in drafted(table)
    end_scene(table)
    assert "Rats for 1 round." in table.alice.reads("log")
    assert "After a single round, the fight ended with the Rats still standing" in drafted(table)


def test_a_ship_combat_does_not_count_a_round_that_only_opened(make_table):
    table = autoplay.start(make_table, "ship_combat")
    for choice in (None, None, None, "go on", None):
        table.advance(choice)
    assert table.board.scene.round == 2
    end_scene(table)
    assert "fought for 1 round." in table.alice.reads("log")
    assert "After a single round, the battle ended with nothing settled." in drafted(table)


def test_notes_fall_among_the_moments_and_an_undone_fall_is_not_told(make_table):
    table = start_fight(make_table)
    table.advance()
    fell(table, "Rat 2")
    table.undo()
    fell(table, "Bob")
    take_notes(table.warden, "The lights failed")
    table.warden.do("hurt", who=table.alice.id, amount=8)
    end_scene(table)
    story = drafted(table)
    assert re.match(
        r"The crew [a-z ]+ two Rats\. Bob went down\. The lights failed\. Alice was wounded",
        story,
    )
    assert "with the Rats still standing" in story and story == drafted(table)


def test_a_move_in_a_players_own_words_is_quoted_once_with_how_it_went(make_table):
    table = start_fight(make_table)
    table.edit("Alice", intellect=40)
    table.edit("Bob", strength=40)
    for roll in (81, 12):
        table.advance()
        table.advance()
        table.alice.seal(action="other", text="kill the *lights*.", check="intellect")
        table.bob.seal(action="other", text="Force the hatch", check="strength")
        table.rig(table.alice.id, "check", 100, roll)
        table.rig(table.bob.id, "check", 100, 81)
        table.advance()
    end_scene(table)
    story = drafted(table)
    assert "Bob's plan, “Force the hatch”, came to nothing." in story
    assert r"Alice's plan, “Kill the \*lights\*”, worked in the end." in story
    assert story.count("plan") == 2


def test_a_death_follows_its_fall_and_the_next_fight_opens_in_other_words(make_table):
    table = start_fight(make_table, "bx", "morale")
    table.advance()
    fell(table, "Bob")
    table.warden.do("set_alive", who=table.bob.id)
    end_scene(table)
    table.warden.do("start_fight", procedure="morale", name="Ogre", max_hp=9, morale=7)
    table.advance()
    fell(table, "Ogre")
    end_scene(table)
    story = drafted(table)
    assert "clashed with two Rats. Bob went down. It proved fatal." in story and "fought an Ogre." in story


def test_a_fight_over_two_sessions_is_told_once_across_both(make_table):
    table = start_fight(make_table)
    table.advance()
    fell(table, "Rat 1")
    first = end(table).text
    fell(table, "Rat 2")
    end_scene(table)
    assert "two Rats. One of the Rats went down." in first and "Blow by blow" not in first
    assert re.match(
        r"The fight went on, against a Rat\. The Rat went down\. .*\[Blow by blow", drafted(table)
    )


def test_a_failed_save_and_a_panic_are_told_unless_they_were_secret(make_table):
    table = start_fight(make_table)
    for name in ("Alice", "Bob"):
        table.edit(name, fear=0, stress=20)
    table.advance()
    for person, secrecy in ((table.alice, ""), (table.bob, "secret")):
        for stat in ("fear", "panic"):
            table.warden.do("call", who=person.id, stat=stat, reason="the teeth", secrecy=secrecy)
            for call in table.board.all(Call):
                table.warden.do("answer_call", calls=call.id)
    story = drafted(table)
    assert (
        "Alice failed a Fear save (the teeth). Alice panicked" in story
        and "Bob" not in story.partition(":::")[0]
    )


def test_a_scene_from_an_earlier_release_is_told_by_its_summary(make_table):
    table = start_fight(make_table)
    Line.objects.filter(data__has_key=DEEDS).update(data={})
    table.advance()
    Line.objects.filter(data__has_key=DEEDS).update(data={})
    fell(table, "Rat 1")
    end_scene(table)
    assert drafted(table).startswith("The crew fought 2 Rats for one round.")


@pytest.mark.parametrize("key", FIGHTS)
def test_every_claim_is_in_the_log_and_no_secret_is(make_table, key):
    demo, plan = FIGHTS[key]
    table = make_table(demo=demo)
    if demo == "folk":
        give_spells(table, "Sorrel")
    table.start(plan)
    table.warden.do("add_foes", name="Zzlurker", hidden=True)
    fell(table, "Zzlurker")
    scene, party = table.board.scene.id, [character.name for character in characters(table.board)]
    foes = {unlabelled(foe.name) for foe in table.board.all(Creature) if foe.transient}
    play_out(table, Random(key))
    story = drafted(table).partition("[Blow by blow]")[0]
    log = "\n".join(
        Line.objects.filter(scene=scene, to_table=True, undone=False).values_list("text", flat=True)
    )
    assert story.count(". ") >= 2 and "Zzlurker" not in story and not re.search(r"[a-z] \d|\bhp\b|\[", story)
    for name in filter(lambda name: name in story, (*party, *foes)):
        assert name in log
    for name in party:
        went_down = re.search(rf"{name} (fell|went down|was struck down)|brought {name} down", story)
        assert bool(went_down) == (f"{name} is down" in log)
        assert (f"{name} panicked" in story) <= bool(re.search(f"{name}, Panic check.*Panics", log))
    for name, weapon in re.findall(rf"({'|'.join(party)})'s ([a-z]+)", story):
        held = " ".join(weapon.name.lower() for weapon in table.piece(name).weapons)
        assert weapon in f"{held} shield armour cover parting help charge"
    played = len(re.findall(r"^Round \d+$", log, re.MULTILINE))
    assert rounds_in_words(played) in story


def test_a_chase_tells_the_bids_and_whether_the_fuel_decided_it(table):
    table.start("Patrol chase")
    table.advance()
    freighter, patrol = table.piece("Freighter").id, table.piece("Patrol").id
    table.warden.seal(f"fuel-{patrol}", slip="P", fuel=2)
    table.alice.seal(f"fuel-{freighter}", slip="E", fuel=8)
    table.rig(freighter, "chase", 10, 3)
    table.rig(patrol, "chase", 10, 6)
    table.advance()
    table.advance()
    assert (
        "The Freighter burned its last eight fuel to get away, and the pursuer burned two. "
        "The Patrol had been gaining, but the extra fuel told: the Freighter got away, if only just."
    ) in drafted(table)


def test_a_ship_combat_tells_who_gave_way(table):
    ships = freighter, patrol = table.piece("Freighter").id, table.piece("Patrol").id
    table.warden.do("start_encounter", procedure="ship_combat", ships=ships)
    table.advance()
    table.warden.seal(f"intent-{patrol}", intent="board")
    table.alice.seal(f"intent-{freighter}", intent="escape")
    table.advance()
    table.warden.seal(f"choice-{patrol}", choice="damage")
    table.alice.seal(f"choice-{freighter}", choice="intent")
    table.advance()
    table.advance("end")
    story = drafted(table)
    assert (
        "to get away, and the Patrol to board." in story and "he Patrol would not give way, and took" in story
    )
    assert "The Freighter gave way, and the Patrol sent a boarding party across." in story
