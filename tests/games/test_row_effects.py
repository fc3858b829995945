"""The rows here are made up, in the ways that people write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.engine.dice import TableDice
from campaigns.engine.pieces import Board
from campaigns.games.mothership.offers import Offer, take
from campaigns.games.mothership.row_effects import read_effects
from campaigns.games.mothership.spacers import Spacer


@pytest.mark.parametrize(
    ("row", "labels"),
    [
        ("Gain 1 Stress.", ["+1 Stress"]),
        ("gain  two stress", ["+2 Stress"]),
        ("Stress +1D5", ["+1d5 Stress"]),
        ("Nicked ear. Bleeding +2.", ["+2 Bleeding", "Nicked ear"]),
        ("Cut: bleed 1d5", ["+1d5 Bleeding", "Cut"]),
        ("+3 Bleeding, +1 Stress", ["+3 Bleeding", "+1 Stress"]),
        ("Bleeding +3 Stress +1", ["+3 Bleeding", "+1 Stress"]),
        ("+3 Bleeding +1 Stress", ["+3 Bleeding", "+1 Stress"]),
        ("Increase Minimum Stress by 2.", ["+2 minimum Stress"]),
        ("Min. Stress +1", ["+1 minimum Stress"]),
        ("Reduce your Stress by 1d5.", ["−1d5 Stress"]),
        ("Stress −2", ["−2 Stress"]),
        ("Gain 1 Stress. All nearby crew gain 2 Stress.", ["+1 Stress", "+2 Stress for the others"]),
        ("Everyone gains 1 Stress", ["+1 Stress", "+1 Stress for the others"]),
        ("WIRED. [+] on all rolls for the next 2d10 minutes.", ["Wired [+] on all rolls"]),
        ("Dazed: [–] on Speed and attacks for 1d5 rounds", ["Dazed [-] on Speed and attacks, 1d5 rounds"]),
        ("Disadvantage on saves for a day.", ["Hurt [-] on saves, 1 day"]),
        ("Winded. [-] on your next action.", ["Winded [-] on all rolls, 1 round"]),
        ("You gain a new condition, which the Warden names.", ["Hurt"]),
        ("Take 2d10 damage.", []),
        ("You keep bleeding 3 rounds after that.", []),
        ("Your stress makes two friends laugh.", []),
        ("Gain 0 Stress and 1d0 Bleeding.", []),
        ("", []),
    ],
)
def test_what_a_row_offers(row, labels):
    assert [effect.label for effect in read_effects(row, "Hurt")] == labels


WORDS = ["Stress", "min", "bleed", "+", "-", "0d5", "d0", "99d999", "2", "[-]", "for", "rounds", ".", "crew"]


@given(st.lists(st.sampled_from(WORDS)))
def test_whatever_is_offered_can_be_taken_and_stays_in_bounds(words):
    offer = Offer(id="o", name="Wound table: 1", who="a", row=" ".join(words))
    board = Board([Spacer(id="a", name="A"), Spacer(id="b", name="B"), offer])
    for effect in offer.effects:
        for spacer in take(board, offer, effect, TableDice()).board.all(Spacer):
            assert 0 <= spacer.minimum_stress <= spacer.stress <= 20
            assert 0 <= spacer.bleeding <= 99
