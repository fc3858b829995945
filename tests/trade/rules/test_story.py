import pytest

from trade.rules.story import spoken_of
from trade.rules.treasure import Treasure


@pytest.mark.parametrize(
    ("name", "quantity", "found", "sold"),
    [
        ("Silver cup", 1, "a silver cup", "the silver cup"),
        ("An idol", 1, "an idol", "the idol"),
        ("EVA suit", 1, "an EVA suit", "the EVA suit"),
        ("Eye of Orm", 1, "the Eye of Orm", "the Eye of Orm"),
        ("Hob's ring", 1, "Hob's ring", "Hob's ring"),
        ("Silverware", 1, "some silverware", "the silverware"),
        ("Stimpaks", 3, "three stimpaks", "three stimpaks"),
    ],
)
def test_treasure_is_named_as_a_sentence_would(name, quantity, found, sold):
    items = [Treasure(id="t", origin="t", name=name, quantity=quantity)]
    assert (spoken_of(items, is_new=True), spoken_of(items)) == (found, sold)
