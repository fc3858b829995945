from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.engine.notation import Edge
from campaigns.engine.refusal import Refused
from campaigns.games.mothership.spacers import Weapon, WoundType
from campaigns.games.mothership.weapon_lines import read_weapon, write_weapon

RIFLE = Weapon("Pulse rifle", "3d10", shots=5, wound=WoundType.GUNSHOT)
PLUS, MINUS = Edge.ADVANTAGE, Edge.DISADVANTAGE


@pytest.mark.parametrize(
    "typed",
    [
        "Pulse rifle 3d10, 5 shots, gunshot",
        "  Pulse  rifle 3D10 5 Shots Gunshot. ",
        "Pulse rifle: 3d10 DMG (Gunshot; 5 shots)",
        "Pulse rifle (5 shots, gunshot) 3d10",
        "Pulse rifle 3d10, Shots: 5, Wound: Gunshot",
        "Pulse rifle 3d10 shots 5 gun shot wounds",
        "Pulse rifle\tLong\t3d10 DMG\t5 shots\tGunshot",
        "- Pulse rifle – 3d10 – 5/5 shots – gunshot",
        "Pulse rifle 3d10, long range, 5 rounds and gunshot",
    ],
)
def test_ways_of_typing_one_weapon(typed):
    assert read_weapon(typed) == RIFLE


@pytest.mark.parametrize(
    ("typed", "weapon"),
    [
        ("Fire axe 2d10 melee", Weapon("Fire axe", "2d10", True)),
        ("Long rifle 2d10", Weapon("Long rifle", "2d10")),
        ("Mk 2 baton 3, adjacent, blunt", Weapon("Mk 2 baton", "3", True, wound=WoundType.BLUNT)),
        (
            "Scalpel 1d5 [+], bleeding [−]",
            Weapon("Scalpel", "1d5 [+]", wound=WoundType.BLEEDING, wound_edge=MINUS),
        ),
        ("Spike 1d10, wound (+)", Weapon("Spike", wound_edge=PLUS)),
        (
            "Saw 1d10 [AA] Gore & Massive[+]",
            Weapon("Saw", anti_armor=True, wound=WoundType.GORE, wound_edge=PLUS),
        ),
        (
            "Grenade 3d10 + 1, 1 shot, up to 4 targets, Fire/Explosives",
            Weapon("Grenade", "3d10+1", shots=1, targets=4, wound=WoundType.FIRE),
        ),
        ("Revolver 1d10, 2 of 6 shots", Weapon("Revolver", shots=6, spent=4)),
    ],
)
def test_traits_are_read_and_written_back(typed, weapon):
    assert read_weapon(typed) == weapon
    assert read_weapon(write_weapon(weapon)) == replace(weapon, spent=0)


def test_a_name_alone_comes_from_the_stock():
    assert read_weapon(" pulse  RIFLE", [RIFLE]) == RIFLE
    assert read_weapon("Pulse rifle 1d10", [RIFLE]) == Weapon("Pulse rifle")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Rifle, 5 shots", "no damage"),
        ("Mk 2 rifle", "no damage"),
        ("Rifle 3d10, gunshoot", "“gunshoot” is not understood"),
        ("Rifle 3d10, 0 shots", "from 1 to 999 shots"),
        ("Rifle 3d10, 6/5 shots", "more shots left"),
        ("Bomb 3d10, 21 targets", "from 1 to 20 targets"),
        ("Blade 3d10, bleeding, gore", "names bleeding and gore"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(typed, reason):
    with pytest.raises(Refused, match=reason):
        read_weapon(typed)


@given(st.lists(st.sampled_from("Gun 2d10 3 / shots targets fire wound [+] ( ) , : - melee ²".split())))  # noqa: SIM905
def test_any_line_is_refused_or_keeps_its_damage_when_written_back(words):
    with suppress(Refused):
        weapon = read_weapon(" ".join(words))
        assert read_weapon(write_weapon(weapon)).damage == weapon.damage


@pytest.mark.parametrize(
    ("words", "spare"),
    [(", 2 mags", 2), (" + 3 spare magazines", 3), (" (1 clip)", 1), (", no spare", 0), (", Reloads: 4", 4)],
)
def test_spares_are_read_and_written_back(words, spare):
    weapon = read_weapon(f"Mag rifle 3d10+1, 5 shots{words}")
    assert weapon == Weapon("Mag rifle", "3d10+1", shots=5, spare=spare)
    assert read_weapon(write_weapon(weapon)) == weapon


@pytest.mark.parametrize(
    ("line", "why"), [("Rifle 3d10, 2 mags", "no shots"), ("Rifle 3d10, 5 shots, 100 mags", "at most 99")]
)
def test_spares_that_cannot_be_counted_are_refused(line, why):
    with pytest.raises(Refused, match=why):
        read_weapon(line)
