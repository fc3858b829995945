"""What stand-ins choose, over many seeds and with no database."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.pieces import Board, Scene
from campaigns.engine.procedure import Play
from campaigns.engine.prompts import read_fields
from campaigns.engine.stand_ins import Known, filled_in
from campaigns.games.mothership.checks import Grade
from campaigns.games.mothership.spacers import Spacer, Weapon
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spell_lines import read_spells
from combat.rules.morale.procedure import MORALE
from combat.rules.mothership.declarations import Declaration
from combat.rules.mothership.round import MothershipRound
from combat.rules.old_school.turns import TurnScene
from ships.rules.chase.procedure import CHASE
from ships.rules.chase.scene import Chase, Range
from ships.rules.ship import Ship
from ships.rules.ship_combat.procedure import SHIP_COMBAT
from ships.rules.ship_combat.scene import Aim, Battle, Intent

ME = Spacer(id="me", name="Me")
US = Ship(id="us", name="Us", fuel=8, crew=("me",))
THEM = Ship(id="them", name="Them", fuel=10)


def moves(procedure, scene, *pieces, who="me", answers=None, orders=""):
    play = Play(scene, Board((scene, *pieces)), answers or {})
    prompt = next(prompt for prompt in procedure.stage(play).prompts if who in (prompt.who, prompt.key))
    seen = procedure.known(play, prompt)
    known = Known(prompt, seen.board, seen.answers, orders)
    return [
        read_fields(prompt, filled_in(prompt, procedure.stand_in(known, random), random))
        for random in map(Random, range(200))
    ]


def tally(found, field):
    return Counter(move.get(field) for move in found)


def mothership(*weapons, **more):
    scene = Scene(id="s", name="Fight", procedure="mothership", round=1, stage="party")
    foes = [Spacer(id=id, name=id, side=Side.FOES) for id in "ab"]
    return moves(MothershipRound(), scene, replace(ME, weapons=weapons), *foes, **more)


def test_an_empty_gun_is_reloaded_or_put_aside():
    empty = Weapon("Gun", shots=2, spent=2)
    assert set(tally(mothership(empty), "action")) == {"reload:Gun"}
    assert set(tally(mothership(empty, Weapon("Axe", melee=True)), "action")) == {"reload:Gun", "attack:Axe"}


def test_it_mostly_shoots_back_and_only_then_tries_for_priority():
    aimed_at = mothership(Weapon("Gun"), answers={"b": Declaration("attack:Attack", "me")})
    assert tally(aimed_at, "target")["b"] > 2 * tally(aimed_at, "target")["a"] > 0
    assert tally(aimed_at, "priority")[True]
    assert not tally(mothership(Weapon("Gun")), "priority")[True]


@pytest.mark.parametrize(("lost", "healed"), [(0, set()), (8, {"friend"})])
def test_spells_heal_the_fallen_and_never_catch_a_friend(lost, healed):
    scene = TurnScene(id="s", name="Fight", procedure="morale", round=1, stage="turn-0", turns=(("me",),))
    spells = read_spells("Mend heals 1d6\nBlast, 2d4, 3 targets\nSleep")
    me = Adventurer(id="me", name="Me", spells=spells, slots=(2,))
    friend = Adventurer(id="friend", name="Friend", max_hp=8, hp_lost=lost)
    found = moves(MORALE, scene, me, friend, Adventurer(id="rat", name="Rat", side=Side.FOES))
    assert {move["target"] for move in found if move.get("spell") == "Mend"} == healed
    assert set(tally(found, "spell")) == ({"Mend"} if healed else {None, "Blast"})
    assert all(move["targets"] == ["rat"] for move in found if move.get("spell") == "Blast")


def chase(us=US, **more):
    scene = Chase(id="s", name="Chase", ships=("us", "them"), stage="slips", range=Range.FIRING)
    return moves(CHASE, scene, ME, us, THEM, **more)


def test_a_bid_varies_and_seldom_empties_the_tank():
    found = chase(who="us")
    bids = tally(found, "fuel")
    assert set(tally(found, "slip")) == {"E"}
    assert len(bids) >= 5 and min(map(int, bids)) == 2 and bids["8"] < 10


def test_a_ship_follows_its_orders_if_it_has_the_fuel():
    assert set(tally(chase(who="them", orders="hunt"), "slip")) == {"P"}
    assert set(tally(chase(who="them", orders="flee"), "slip")) == {"E"}
    assert set(tally(chase(replace(US, fuel=1), who="us"), "slip")) == {"hold"}


def test_the_nearer_its_end_the_likelier_a_ship_gives_way():
    aims = {"them": Aim(Intent.BOARD, targets=("us",), grade=Grade.SUCCESS)}
    scene = Battle(id="s", name="Fight", ships=("us", "them"), round=1, stage="choice", aims=aims)
    fresh, battered, doomed = (
        tally(moves(SHIP_COMBAT, scene, ME, replace(US, hits=hits), THEM, who="us"), "choice")["intent"]
        for hits in (1, 3, 5)
    )
    assert 0 < fresh < 100 < battered < doomed == 200
