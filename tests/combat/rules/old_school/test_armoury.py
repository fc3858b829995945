import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Attack
from campaigns.games.old_school.arms import WEAPONS, Shield, Weapon, weapon_named
from combat.rules.old_school import armoury, stat_lines

STOCK = armoury.armoury_of(Board())


@pytest.mark.parametrize(
    ("line", "weapon"),
    [
        ("long sword", weapon_named("Longsword")),
        ("Longsword (1d8)", weapon_named("Longsword")),
        ("Longsword d8+1", Weapon("Longsword", "1d8+1", cleave=2)),
        ("Longsword +1", Weapon("Longsword +1", "1d8+1", bonus=1, cleave=2)),
        ("Flail: D8, cleave 2, HEAVY", Weapon("Flail", "1d8", cleave=2, heavy=True)),
        (
            "Heavy crossbow 2d4 ranged two handed",
            Weapon("Heavy crossbow", "2d4", missile=True, two_handed=True),
        ),
        ("Shortbow d6", Weapon("Shortbow", "1d6", missile=True)),
        ("Thorn 1d4 + 1 +2 to hit Parry d6", Weapon("Thorn", "1d4+1", bonus=2, parry=6)),
        ("Thorn 1d4 +12 to hit", Weapon("Thorn", "1d4", bonus=12)),
    ],
)
def test_a_weapon_as_people_write_it(line, weapon):
    assert stat_lines.read_weapon(line, STOCK) == weapon
    assert stat_lines.read_weapon(stat_lines.write_weapon(weapon), STOCK) == weapon


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Flail", "give its die"),
        ("Flail Parry(d6)", "give its die"),
        ("Flail d8 Vorpal", "“Vorpal” is not a quality"),
        ("Flail d8 Block(d6)", "cannot have Block"),
        ("Flail d8 Parry(d0)", "from 1 to 1,000"),
        ("d8", "needs a name"),
    ],
)
def test_a_bad_weapon_is_refused_with_its_cause(line, cause):
    with pytest.raises(Refused, match=cause):
        stat_lines.read_weapon(line, STOCK)


@pytest.mark.parametrize(
    ("line", "attack"),
    [
        ("2 x claw (1d4)", Attack("claw", "1d4", 2)),
        ("2 claws 1-4", Attack("claws", "1d4", 2)),
        ("or Breath 3d6", Attack("Breath", "3d6", instead=True)),
        ("Bite 1d6 (+2 to hit)", Attack("Bite", "1d6", bonus=2)),
        ("Bite (+2, 1d6)", Attack("Bite", "1d6", bonus=2)),
        ("12d6", Attack("Attack", "12d6")),
        ("Sting 1", Attack("Sting", "1")),
        ("Spear", Attack("Spear", "1d6")),
        ("Orb of dread", Attack("Orb of dread", "")),
    ],
)
def test_an_attack_as_people_write_it(line, attack):
    assert stat_lines.read_attack(line) == attack
    assert stat_lines.read_attack(stat_lines.write_attack(attack)) == attack


def test_a_shield_has_only_the_dice_that_it_is_given():
    assert stat_lines.read_shield("Tower shield, block d10") == Shield("Tower shield", block=10, parry=0)


WORDS = [*"()+-,×0 ", "d6", "2", "or ", "Cleave", "Parry", "Block", " to hit", "Heavy", WEAPONS[0].name]


@given(st.lists(st.sampled_from(WORDS), max_size=10).map("".join))
def test_any_line_is_refused_or_reads_back_with_the_same_dice(line):
    with contextlib.suppress(Refused):
        stat_lines.read_shield(line)
    with contextlib.suppress(Refused):
        stat_lines.read_attack(line)
    try:
        weapon = stat_lines.read_weapon(line, STOCK)
    except Refused:
        return
    assert stat_lines.read_weapon(stat_lines.write_weapon(weapon), STOCK).damage == weapon.damage
