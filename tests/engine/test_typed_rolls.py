import json
from contextlib import suppress

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.engine.dice import ScriptedDice
from campaigns.engine.notation import parse
from campaigns.engine.odds import odds
from campaigns.engine.refusal import Refused
from campaigns.engine.typed_rolls import read_dice, read_roll
from config.cli import main

MEANINGS = {
    "4d6kh3": "4d6kh3|4D6K3|4d6d1|4d6dl|4d6 dl1|4d6pl1|4d6b3|4d6-L|4d6 drop lowest|4d6, drop the lowest"
    "|4d6 keep 3|4d6 keep highest 3|4d6 keep the three best|/roll 4d6 kh3"
    "|4d6 (drop lowest)|4d6 and drop the lowest",
    "2d20kl1+5": "2d20kl+5|2d20dh1 + 5|2d20 keep lowest + 5|2d20w1+5",
    "1d6×10+1d6": "d66|1D66|!r d66",
    "1d6×100+1d6×10+1d6": "d666",
    "1d66": "1-66",
    "2d4": "2-8|2–8|2 to 8|2 - 8",
    "1d6+1": "2-7|1-6+1|1 d6 + 1",
    "2d4×10": "20-80|2-8 x 10|2–8 × 10",
    "1d6×10+10": "2-7x10",
    "2d4-1": "2-8-1",
    "3d6": "3-18|3d6.|[[3d6]]|[[/r 3d6]]|`dice: 3d6`|3d6dmg",
    "1d100 [+]": "[+] d100|adv d00|Advantage: d%",
    "1d10-1": "0-9",
    "3d10×10": "30-300",
    "20-5": "20-5",
    "1d20-2": "1d20 + -2|1d20+(-2)|1d20 − 2",
    "1d20+2": "1d20 - -2|roll d20+2|/r1d20+2",
    "1d6×1000": "1d6x1,000|1d6 * 1000|1,000-6,000",
    "2d6×10+10+5": "(2d6+1) x 10 + 5|10*(2d6+1)+5",
    "1d20+5 [+]": "1d20+5 adv|d20+5 with advantage|d20 adv +5|1d20+5 [ + ]",
    "1d20 [-]": "d20 dis|1d20 (disadvantage)",
}


@pytest.mark.parametrize("meaning", MEANINGS)
def test_each_spelling_of_some_dice_means_the_same(meaning):
    spellings = MEANINGS[meaning].split("|")
    assert {text: str(read_dice(text)) for text in spellings} == dict.fromkeys(spellings, meaning)


@pytest.mark.parametrize(
    ("text", "dice", "label"),
    [
        ("2d10 DMG", "2d10", "DMG"),
        ("2d10 DMG [+]", "2d10 [+]", "DMG"),
        ("/r 1d20+3 climb the rope", "1d20+3", "climb the rope"),
        ("3d6 x 10 xp", "3d6×10", "xp"),
        ("2d6 # 2nd try, at +1", "2d6", "2nd try, at +1"),
        ("1d8[slashing] + 2d6 [fire]", "1d8+2d6", "slashing, fire"),
        ("1d20: Dex", "1d20", "Dex"),
        ("2-8 goblins", "2d4", "goblins"),
        ("1d5 [+] (épée)", "1d5 [+]", "épée"),
        ("1d20 adv stealth", "1d20 [+]", "stealth"),
        ("1d20 disarm the trap", "1d20", "disarm the trap"),
        ("2d6 keep watch", "2d6", "keep watch"),
        ("2d6 drop the rope", "2d6", "drop the rope"),
        ("Attack: 1d20+3", "1d20+3", "Attack"),
        ("3d6x10gp", "3d6×10", "gp"),
        ("1d6 keeper of the gate", "1d6", "keeper of the gate"),
    ],
)
def test_words_after_the_dice_are_a_label(text, dice, label):
    typed = read_roll(text)
    assert (str(typed.dice), typed.label) == (dice, label)


@pytest.mark.parametrize(
    "text",
    [
        "6#3d6",
        "6 # 3d6",
        "6 3d6",
        "!rr 6 3d6",
        "3d6 six times",
        "3d6 x 6 times",
        "six rolls of 3d6",
        "repeat(3d6, 6)",
    ],
)
def test_six_rolls_of_3d6(text):
    typed = read_roll(text)
    assert (str(typed.dice), typed.repeats, typed.label) == ("3d6", 6, "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("6x3d6", "Read as one roll, multiplied by 6. For 6 rolls, type 6#3d6."),
        ("3d6 × 6", "Read as one roll, multiplied by 6. For 6 rolls, type 6#3d6."),
        ("2-8", "The range 2–8 is read as 2d4."),
        ("d66", "d66 is read as a d6 for each digit. For 66 sides, type 1-66."),
        ("5d10>7", "The total is compared with 7, not each die."),
        ("d100 adv <= 40", "The lower of two rolls is kept."),
        ("2-in-6 +1", "Read as a chance of 3 in 6."),
        ("1d6 × 10", ""),
    ],
)
def test_an_ambiguous_form_says_how_it_was_read(text, said):
    assert read_roll(text).read_as == said


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1d20 attack 2d6 damage", "would not be counted"),
        ("1d20 str +3", "would not be counted"),
        ("2d6 plus 3", "would not be counted"),
        ("1d4-1 (min 1)", "would not be counted"),
        ("4d6 for strength, drop lowest", "would not be counted"),
        ("2d10 - armour", "not a dice expression"),
        ("drop lowest: 4d6", "not a dice expression"),
        ("/gmroll 1d20", "not a dice expression"),
        ("1d20 + STR", "not a dice expression"),
        ("3 d6 2", "needs a \\+ or -"),
        ("3d6!", "Exploding"),
        ("4d6 reroll 1s", "Rerolls"),
        ("1d6/2", "Division"),
        ("2d6kh3", "cannot keep 3"),
        ("2d6d2", "cannot drop 2"),
        ("99d6kh3", "at most 30 dice"),
        ("7-in-6", "at most 6 in 6"),
        ("21#d6", "1 to 20 times"),
    ],
)
def test_what_would_change_the_roll_is_never_taken_for_a_label(text, reason):
    with pytest.raises(Refused, match=reason):
        read_roll(text)


@pytest.mark.parametrize("text", ["6#3d6", "2-in-6", "2d6 each", "2d6 twice"])
def test_a_field_for_one_total_refuses_anything_more(text):
    with pytest.raises(Refused, match="only the dice"):
        read_dice(text)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("2-in-6", 1 / 3),
        ("1 in 6 chance of rain", 1 / 6),
        ("2-in-6+1", 1 / 2),
        ("1–2 on 1d6", 1 / 3),
        ("d100 under 45", 0.44),
        ("30%", 0.3),
        ("d20+2 vs 15", 0.4),
        ("d6<3", 1 / 3),
    ],
)
def test_odds_gives_the_chance_of_a_roll_with_an_aim(text, chance, capsys):
    main(["odds", text])
    assert json.loads(capsys.readouterr().out)["chance"] == pytest.approx(chance)


def test_dropped_dice_are_shown_and_not_counted():
    total = ScriptedDice({"Ann roll": [2, 6, 2, 5]}).total("Ann", "roll", "4d6kh3+1")
    assert (total.value, total.sum) == (14, "4d6kh3+1 (2 dropped, 6, 2, 5) = 14")


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.integers(1, 5), st.integers(1, 7), st.sampled_from("hl"), st.integers(-3, 3), st.data())
def test_the_odds_of_kept_dice_agree_with_icepool(count, sides, end, times, data):
    keeps = data.draw(st.integers(1, count))
    pick = icepool.d(sides).highest if end == "h" else icepool.d(sides).lowest
    die = icepool.d(4) + pick(count, keeps) * times
    found = odds(parse(f"1d4{times:+}x{count}d{sides}k{end}{keeps}"))
    assert list(found.distribution.items()) == [(n, float(die.probability(n))) for n in die.outcomes()]
    assert (found.min, found.max, found.mean) == (die.min_outcome(), die.max_outcome(), float(die.mean()))


def test_kept_dice_have_a_mean_even_with_too_many_totals():
    assert odds(parse("100d1000x1000+98d1000+2d2kh1")).mean == 50_099_050.75


PARTS = [*"d6 20+-x#()%<,!²", "66", "kh", "in", " drop ", " adv", " times", "[a]", "[+]", "9" * 12]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PARTS), max_size=9).map("".join))
def test_a_typed_roll_is_refused_or_gives_dice_that_can_be_stored(text):
    with suppress(Refused):
        dice = read_roll(text).dice
        assert str(parse(str(dice))) == str(dice)


def test_the_roller_tells_the_table_each_roll_and_its_label(table):
    assert table.alice.do("roll", dice="/r 2#2d1 stats") == "2 rolls of 2d1: 2; 2"
    assert "Alice rolls (stats): 2 rolls of 2d1: (1, 1) = 2; (1, 1) = 2." in table.bob.reads("log")
    assert table.alice.do("roll", dice="6-in-6").endswith(", success (needing 6 or less)")
    assert "(1, 1, 1) = 18. Read as one roll" in table.alice.do("roll", dice="6x3d1")
