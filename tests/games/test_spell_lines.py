import pytest

from campaigns.engine.refusal import Refused
from campaigns.games.old_school.spell_lines import read_spell, read_spells, spell_line
from campaigns.games.old_school.spells import Spell

FIREBALL = Spell("Fireball", 3, "5d6", targets=6, save="save_spell", save_halves=True)
MISSILE = Spell("Magic missile", damage="1d6+1")
CURE = Spell("Cure light wounds", healing="1d6+1")


@pytest.mark.parametrize(
    ("line", "spell"),
    [
        ("Magic missile, rank 1, 1d6+1 damage", MISSILE),
        ("  - Magic  missile d6 + 1.", MISSILE),
        ("Magic missile (1st level): deals 2-7 points of damage, no save", MISSILE),
        ("Magic missile – L1 – 1D6+1 dmg", MISSILE),
        ("Cure light wounds heals 1d6+1", CURE),
        ("Cure light wounds 1d6+1 hp", CURE),
        ("Cure light wounds: cures 1d6+1 points of damage", CURE),
        ("Fireball (3): 5d6, 6 targets, save vs spells for half", FIREBALL),
        ("Fireball level 3 5d6 fire damage up to six targets save for half damage", FIREBALL),
        ("Fireball (rank 3, 5d6, 6 targets, Save vs. Spell halves)", FIREBALL),
        ("Sleep", Spell("Sleep")),
        ("Heal 2d6", Spell("Heal", healing="2d6")),
        ("Lesser healing 1d4", Spell("Lesser healing", healing="1d4")),
        ("Sting, cantrip, 1 damage", Spell("Sting", 0, "1")),
        ("Sleep: 2d8+1 HD fall asleep", Spell("Sleep", effect="2d8+1 HD fall asleep")),
        ("Web (2), save vs paralysis, 48 turns", Spell("Web", 2, save="save_hold", effect="48 turns")),
        ("Silence, 15' radius, rank 2", Spell("Silence, 15' radius", 2)),
        ("Light (reversed), save vs ray negates", Spell("Light (reversed)", save="save_ray")),
        ("Save the fallen", Spell("Save the fallen")),
    ],
)
def test_a_line_is_read_as_typed_and_written_so_that_it_reads_back(line, spell):
    assert read_spell(line) == spell
    assert read_spell(spell_line(spell)) == read_spell(spell_line(spell, "dolmenwood")) == spell


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d6 damage", "Start the line with the spell's name"),
        ("Wish, rank 12", "Wish: a rank is 1 to 9"),
        ("Storm, 0 targets", "1 to 50 targets"),
        ("Zap, 1d0 damage", "Zap: A die has from 1"),
        ("Zap, save vs luck", "not “luck”"),
        ("Fireball, 1d6 per level", "such as 5d6"),
        ("Drain, 1d6 damage, heals 1d6", "damage or heals"),
        ("Sleep\n\nsleep (2)", "there twice"),
        ("x" * 81, "at most 80"),
        ("x" * 301, "at most 300"),
        ("\n".join(f"Spell no{n}" for n in range(61)), "at most 60"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read_spells(text)


def test_rewriting_a_spell_does_not_give_back_what_was_spent():
    known = [Spell("Sleep", cast=1, lost=True)]
    assert read_spells("sleep (2)\r\nLight", known) == (Spell("Sleep", 2, cast=1, lost=True), Spell("Light"))
