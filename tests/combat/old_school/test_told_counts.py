"""The count track tells a round once: a count is either still to come, or its cards."""

from campaigns.table.panels.results import drawn_results
from campaigns.table.panels.revealed import Result
from combat.old_school.told_counts import told_counts
from combat.rules.speed_dice.actions import Action, Slip
from combat.rules.speed_dice.procedure import SPEED_DICE, STEP
from tests.combat.rules.old_school.kit import SCREEN, Fight, foe, hero


def laid_out(fight):
    heard = (event for event in fight.events if SCREEN.hears(event.audience))
    return told_counts([Result("round", drawn_results(heard), "done")])


def to_come(fight):
    return {count.number: [entry.name for entry in count.entries] for count in fight.view(SCREEN).counts}


def test_a_count_leaves_the_track_for_its_cards_and_a_parry_stays_on_guard():
    fight = Fight(SPEED_DICE, hero("Wren", "Dagger"), hero("Odo", "Club"), foe("Rat", "Club"))
    fight.press()
    fight.declare(
        Wren=Slip(action=Action.PARRY, weapon="Dagger", target="Rat"),
        Odo=Slip(action=Action.ATTACK, weapon="Club", target="Rat"),
        Rat=Slip(action=Action.ATTACK, weapon="Club", target="Wren"),
    )
    fight.press({"Wren speed": 1, "Odo speed": 2, "Rat speed": 4})
    assert to_come(fight) == {1: ["Wren"], 2: ["Odo"], 4: ["Rat"]}
    assert [count.entries[0].thrown.value for count in fight.view(SCREEN).counts] == [1, 2, 4]
    assert (laid_out(fight).counts, len(laid_out(fight).speeds)) == ([], 2)
    fight.press({"Odo attack": 1}, STEP)
    assert to_come(fight) == {1: [], 2: [], 4: ["Rat"], 0: ["Wren"]}
    fight.press({"Wren damage": [1, 1, 1]})
    assert not any(to_come(fight).values())
    told = {count.number: [one.card.outcome for one in count.drawn] for count in laid_out(fight).counts}
    assert told == {"2": ["Miss"], "4": ["Parried"]}


def test_a_mobs_like_attacks_on_one_count_share_a_card():
    rats = {f"Rat {n}": Slip(action=Action.ATTACK, target="Odo" if n < 9 else "Wren") for n in range(1, 11)}
    fight = Fight(SPEED_DICE, hero("Odo"), hero("Wren"), *map(foe, rats))
    fight.press()
    fight.declare(**rats)
    fight.press({f"{rat} speed": 1 for rat in rats})
    hits = {f"Rat {n} attack": 19 for n in (2, 4, 6, 10)} | {f"{rat} damage": 2 for rat in rats}
    fight.press({f"{rat} attack": 2 for rat in rats} | hits)
    (count,) = laid_out(fight).counts
    assert [(one.card.who, one.card.whom, one.card.outcome) for one in count.drawn] == [
        ("Rat 2, 4, 6", "Odo", "Hit ×3"),
        ("Rat 1, 3, 5, 7–9", "Odo and Wren", "Miss ×6"),
        ("Rat 10", "Wren", "Hit"),
    ]
    together = count.drawn[0].card
    assert (together.throws[0].value, together.gauges[0].value) == (6, 14)
    assert sum(len(one.lines) for one in count.drawn) == 10
