import pytest

from campaigns.engine.prompts import Field, Option, Prompt, mobs_apart, read_fields
from campaigns.engine.refusal import Refused

PROMPT = Prompt(key="a", name="A", fields=(Field("feet", "Distance", "number"),))


def test_a_number_may_have_one_sign():
    assert [read_fields(PROMPT, {"feet": [typed]})["feet"] for typed in (" 20 ", "+5", "-5")] == [20, 5, -5]


@pytest.mark.parametrize("typed", ["+-5", "", "-", "2.5", "²", "1" * 7])
def test_anything_else_is_refused_at_its_field(typed):
    with pytest.raises(Refused, match="whole number") as caught:
        read_fields(PROMPT, {"feet": [typed]})
    assert caught.value.field == "feet"


def test_a_field_is_asked_if_any_tick_before_it_calls_for_it():
    partners = Field("with", "With", "many", (Option("a", "A"), Option("b", "B")), required=False)
    prompt = Prompt(key="c", name="C", fields=(partners, Field("plan", "Plan", "text", when=("with", "b"))))
    asked = ["plan" in read_fields(prompt, {"with": ticks}) for ticks in ([], ["a"], ["a", "b"])]
    assert asked == [False, False, True]


def test_only_a_large_mob_is_offered_by_number():
    names = [*(f"Rat {n}" for n in range(1, 7)), "Rat", "Dog 1", "Dog 2"]
    parts = mobs_apart([Option(name, name) for name in names])
    assert [(kind, [option.label for option in options]) for kind, options in parts] == [
        ("", names[6:]),
        ("Rat", names[:6]),
    ]
