import pytest

from campaigns.engine.conditions import KINDS_OF_ROLL, condition_labels
from campaigns.engine.creatures import Creature
from campaigns.engine.dice import ScriptedDice
from campaigns.engine.notation import Edge
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.engine.typed_conditions import read_condition
from campaigns.party.rules import clock, travel
from campaigns.party.rules.conditions import afflict, relieve
from tests.party.rules.cast import heard, hero, party

NAMES = KINDS_OF_ROLL | {"fear": "Fear", "save_doom": "Death"}
WORSE, BETTER = Edge.DISADVANTAGE, Edge.ADVANTAGE


def labels(board, id):
    return condition_labels(board.get(id, Creature))


def test_a_condition_lasts_until_it_is_lifted():
    board = afflict(party(), ["wren"], Effect("floating")).board
    with pytest.raises(Refused, match="already"):
        afflict(board, ["wren"], Effect("Floating"))
    board = afflict(board, ["wren"], Effect("Floating", WORSE)).board
    assert labels(board, "wren") == ("floating [-]",)
    outcome = relieve(board, ["wren"], "floating")
    assert (heard(outcome), outcome.board) == (["Wren is no longer floating."], party())


def test_a_lurkers_condition_is_secret():
    assert heard(afflict(party(hero("Eel", hidden=True)), ["eel"], Effect("asleep"))) == []


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("Dazed [-] for 2 rounds", Effect("Dazed", WORSE, (), Span.ROUNDS, 2)),
        ("Dazed (1 Turn, [−] to all rolls)", Effect("Dazed", WORSE, (), Span.TURNS, 1)),
        (
            "Blessed: [+] on saves and attacks, a day",
            Effect("Blessed", BETTER, ("save", "attack"), Span.DAYS, 1),
        ),
        ("Shaken [-] on Fear saves, death.", Effect("Shaken", WORSE, ("fear", "save_doom"))),
        ("Asleep for 3 turns", Effect("Asleep", span=Span.TURNS, left=3)),
        ("Coward [-] in the dark", None),
        ("Asleep 0 turns", None),
        ("Asleep 1d4 turns", None),
        ("Asleep 2-8 turns", None),
        ("3 days without food", None),
        ("Sick (badly)", None),
    ],
)
def test_a_typed_line_is_read_in_full_or_is_a_label(line, effect):
    assert read_condition(line, NAMES) == (effect or Effect(line))


def test_days_run_down_by_the_date_on_a_journey_and_in_another_time():
    board = party(hero("Ash"), hero("Bo"))
    for effect in (Effect("Sick", span=Span.DAYS, left=5), Effect("Dazed", span=Span.TURNS, left=900)):
        board = afflict(board, ["ash", "bo"], effect).board
    passed = clock.pass_days(board, 2)
    assert (labels(passed.board, "ash"), heard(passed)[-1]) == (("Sick, 3 days",), "Bo: Dazed has run out.")
    apart = clock.pass_apart(board, 9, ["ash"], 1).board
    assert (labels(apart, "ash"), labels(apart, "bo")) == (("Sick, 4 days",), ())
    arrived = travel.set_out(board, travel.Journey(name="Lankshorn", fixed_days=4), ScriptedDice({})).board
    assert labels(arrived, "ash") == ("Sick, 1 day",)
