"""Random melees, each declared from the choices that its own slips offer."""

import random
from dataclasses import replace

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.engine.dice import TableDice
from campaigns.engine.procedure import advance
from campaigns.engine.prompts import read_fields
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.arms import SHIELD, WEAPONS
from combat.rules.speed_dice.actions import Slip
from combat.rules.speed_dice.procedure import SPEED_DICE, STEP
from tests.combat.rules.old_school.kit import Fight, foe, hero

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


class SeededDice(TableDice):
    def __init__(self, seed, spent):
        super().__init__(spent=spent)
        self.seed = seed

    def _face(self, die):
        return random.Random(f"{self.seed}/{die.key}").choice(die.faces)


def melee(seed):
    rng = random.Random(seed)
    cast = [
        kind(
            f"{kind.__name__} {n}",
            rng.choice(WEAPONS).name,
            max_hp=rng.randint(1, 9),
            shield=SHIELD,
            group="G",
        )
        for kind in (hero, foe)
        for n in range(rng.randint(1, 5))
    ]
    fight = Fight(SPEED_DICE, *cast)
    fight.press()
    for prompt in fight.stage.prompts:
        try:
            fight.declare(**{prompt.key: msgspec.convert(read_fields(prompt, scribble(prompt, rng)), Slip)})
        except Refused as refusal:
            assert refusal.field == "targets"  # only a cleave can be made too wide from what is offered
    return fight


def scribble(prompt, rng):
    given = {"distance": ["30"]}
    for field in prompt.fields:
        free = [option.value for option in field.options if not option.unavailable]
        if free and (not field.when or {*given.get(field.when[0], ())} & {*field.when[1:]}):
            given[field.name] = rng.sample(free, rng.randint(1, len(free)) if field.kind == "many" else 1)
    return given


def play_out(fight, seed, choice=""):
    spent = []
    while not fight.stage.opens_round:
        dice = SeededDice(seed, spent)
        fight.apply(
            advance(SPEED_DICE, replace(fight.play, choice=choice), fight.stage, dice, fight.play.rules)
        )
        spent += dice.rolled
        fight.view()
    return fight.board, fight.events


@seeded
@given(st.integers(), st.randoms(use_true_random=False))
def test_the_order_in_which_slips_arrive_changes_nothing(seed, rng):
    shuffled = melee(seed)
    shuffled.answers = dict(rng.sample(list(shuffled.answers.items()), len(shuffled.answers)))
    assert play_out(shuffled, seed) == play_out(melee(seed), seed)


@seeded
@given(st.integers())
def test_stepping_through_the_count_is_the_same_as_running_it_all(seed):
    assert play_out(melee(seed), seed, STEP) == play_out(melee(seed), seed)
