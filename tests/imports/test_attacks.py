import pytest

from campaigns.games.old_school.adventurers import Attack
from campaigns.imports.creatures import creature, for_play
from campaigns.imports.readers.corrections import corrected, write_attacks
from campaigns.imports.readers.entries import Context, Game
from campaigns.imports.readers.reading import read_text


def entry_of(text):
    (entry,) = read_text(text, Context()).entries
    return entry


def foe(attacks):
    return entry_of(f"Beast: AC 7 [12], HD 3 (9hp), THAC0 14 [+5], Att {attacks}")


@pytest.mark.parametrize(
    ("given", "attacks"),
    [
        ("2 claws/1 bite, Dam 1d3/1d3/1d6", "2 × Claws (1d3), Bite (1d6)"),
        ("2 claws/1 bite, Dam 1d3/1d6", "2 × Claws (1d3), Bite (1d6)"),
        ("2 claws/1 bite, Dam 1d3 x2/1d6", "2 × Claws (1d3), Bite (1d6)"),
        ("1 crush, Dam 1d6 x 10", "Crush (1d6×10)"),
        ("2 hooves or 1 horn, Dam 2d6 horn, 1d4 hoof", "2 × Hooves (1d4) or Horn (2d6)"),
        ("1 peck, 1 gaze, Dam 1d8 + poison peck, blinding gaze", "Peck (1d8)"),
        ("1 butt or 1 weapon, Dam 1d4 butt, 1d8 or by weapon", "Butt (1d4) or Weapon (1d8)"),
        ("1 bite + hold, Dam 2d4 + 2d4/round", "Bite (2d4)"),
        ("2; D 1-6 or 1-8", "2 × Attack (1d6) or 2 × Attack (1d8)"),
        ("3 (1d3/1d3/1d6)", "2 × Attack (1d3), Attack (1d6)"),
        ("claw/claw/bite 1d3/1d3/1d6", "Claw (1d3), Claw (1d3), Bite (1d6)"),
        ("two claws (1d4) or two handed axe (1d8)", "2 × Claws (1d4) or Two handed axe (1d8)"),
        ("claw (1d4) x2, wing ×2 (1d3)", "2 × Claw (1d4), 2 × Wing (1d3)"),
        ("2 claws 1d4 each + bite 1d6", "2 × Claws (1d4), Bite (1d6)"),
        ("3; D 1 each", "3 × Attack (1)"),
        ("1 × bite (1d6) or [1 × gaze (sleep), 2 × claw (1d4)]", "Bite (1d6) or 2 × Claw (1d4)"),
        ("bite (1d6) or gaze (charm) and sting (1d3)", "Bite (1d6) or Sting (1d3)"),
        ("bite (1d6) or breath, tail (1d3)", "Bite (1d6), Tail (1d3)"),
        ("1 × sword +1 (1d8+1)", "Sword +1 (1d8+1)"),
        ("sword (+7, 1d8) or bow (far) +6 (1d6)", "Sword (+7, 1d8) or Bow (+6, 1d6)"),
    ],
)
def test_attacks_that_are_plain(given, attacks):
    entry = foe(given)
    assert (write_attacks(entry.attacks), entry.bonus, entry.doubts) == (attacks, 5, ())
    assert corrected(entry, "attacks", attacks, Context()).attacks == entry.attacks


@pytest.mark.parametrize(
    ("given", "attacks"),
    [
        ("2 claws, 1 bite + hug, Dam 1d4 claw, 1d6 bite, 2d6 hug", "2 × Claws (1d4), Bite (1d6)"),
        ("2 claws/1 bite + hug, Dam 1d4/1d4/1d6 + 2d6 hug", "2 × Claws (1d4), Bite (1d6)"),
        (
            "1 bite or breath, 1 tail, Dam 2d6 bite, 8d8 breath, 1d6 tail",
            "Bite (2d6) or Breath (8d8), Tail (1d6)",
        ),
        ("1 slam, Dam 1d4, 1d6, or 1d8 by size", "Slam (1d4)"),
        ("3/2; D 1-8", "3 × Attack (1d8)"),
        ("1d4 × tentacle (1d6)", "Tentacle (1d6)"),
        ("5 to 12 × bite (1d10)", "5 × Bite (1d10)"),
        ("bite (1d6), Dam 1d8", "Bite (1d6)"),
    ],
)
def test_attacks_that_are_not_plain_are_doubted_and_kept_in_the_notes(given, attacks):
    entry = foe(given)
    assert (write_attacks(entry.attacks), [doubt.field for doubt in entry.doubts]) == (attacks, ["damage"])
    assert entry.notes


def test_a_foe_with_any_weapon_is_given_a_d6_at_the_table_and_it_is_said():
    entry = for_play(foe("Weapon (+5)"), Game.OLD_SCHOOL)
    assert (entry.attacks, [doubt.text for doubt in entry.doubts]) == (
        (Attack("Weapon", "1d6"),),
        ["Its weapon has no dice, so 1d6 is used."],
    )


def test_an_enchanted_weapon_keeps_its_plus_and_its_qualities():
    (sword,) = creature(
        entry_of("Name,Class,AC,Weapon\nAnn,Fighter,14,Longsword +1"), Game.OLD_SCHOOL
    ).weapons
    assert (sword.name, sword.damage, sword.bonus, sword.cleave) == ("Longsword +1", "1d8+1", 1, 2)
