from collections import Counter
from fractions import Fraction

import pytest

from campaigns.engine.dice import ScriptedDice
from campaigns.engine.notation import Edge
from campaigns.games.mothership.checks import Grade, grade_odds, grade_of, roll_check
from campaigns.games.mothership.spacers import Spacer, gain_stress


def check(faces, stat, edge=Edge.NONE):
    return roll_check(ScriptedDice({"A check": faces}), "A", "check", stat, edge=edge)


@pytest.mark.parametrize(
    ("face", "stat", "said"),
    [
        (34, 35, "34 against 35. Success"),
        (35, 35, "35 against 35. Failure"),
        (36, 35, "36 against 35. Failure"),
        (33, 34, "33 against 34. Critical success"),
        (33, 33, "33 against 33. Critical failure"),
        (0, 0, "00 against 0. Critical success"),
        (89, 120, "89 against 120. Success"),
        (90, 120, "90 against 120. Failure (90 and over always fails)"),
        (99, 120, "99 against 120. Critical failure (90 and over always fails)"),
    ],
)
def test_the_sentence_agrees_with_the_result_at_each_threshold(face, stat, said):
    assert check(face, stat).sum() == said


def test_a_stat_of_forty_over_every_face():
    assert list(Counter(grade_of(face, 40) for face in range(100)).values()) == [4, 36, 54, 6]


@pytest.mark.parametrize("edge", [Edge.ADVANTAGE, Edge.DISADVANTAGE])
def test_the_odds_are_those_of_every_pair_of_faces(edge):
    rolled = Counter(check([first, second], 47, edge).grade for first in range(100) for second in range(100))
    assert grade_odds(47, edge) == {grade: Fraction(rolled[grade], 10_000) for grade in Grade}


def test_within_a_grade_the_lower_face_is_better():
    assert check([30, 12], 40, Edge.ADVANTAGE).sum().startswith("12 (of 30 and 12 [+])")
    assert check([30, 12], 40, Edge.DISADVANTAGE).sum().startswith("30 ")
    assert check([5, 33], 40, Edge.ADVANTAGE).grade is Grade.CRITICAL_SUCCESS


def test_stress_past_twenty_is_reported():
    spacer, words = gain_stress(Spacer(id="a", name="A", stress=20))
    assert (spacer.stress, words) == (20, "+1 Stress (1 over 20, for the Warden to take off a stat)")
