"""A mob acts one at a time, at one tap. The work for each must not grow with the mob."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.engine.conditions import give_condition
from campaigns.engine.creatures import Side
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.table.models import Line
from campaigns.table.state import TableState
from campaigns.table.undo import last_step
from combat.rules.old_school import choices

MOB = 30


@pytest.fixture(params=["morale", "by_hand"])
def rats(request, folk):
    """The ids of a mob whose turn it is. A condition is running, so each act asks if the round is over."""
    folk.edit("Odo", max_hp=999)
    folk.warden.do("start_fight", procedure=request.param, name="Rat", count=MOB, morale=7)
    ids = [foe.id for foe in folk.board.all(Adventurer) if foe.side is Side.FOES]
    folk.put(give_condition(folk.piece("Wren"), Effect(name="Dazed", span=Span.ROUNDS, left=3)))
    while ids[0] not in [prompt.key for prompt in folk.current_stage.stage.prompts]:
        folk.advance()
    return ids


def attack(folk, rats):
    weapon = folk.current_stage.prompt(rats[0]).fields[1].default
    folk.warden.seal(rats, action="attack", weapon=weapon, target=folk.odo.id)


def test_a_mobs_act_and_its_amendment_build_each_prompt_only_a_few_times(folk, rats, monkeypatch):
    built, prompt = [], choices.Prompt
    monkeypatch.setattr(choices, "Prompt", lambda **parts: built.append(parts["key"]) or prompt(**parts))
    attack(folk, rats[:-1])
    assert 0 < built.count(rats[-2]) <= 4
    built.clear()
    die = f"{rats[0]}/attack/20/0"
    folk.warden.do("amend", stage=folk.token, **{die: folk.current_stage.record.faces[die] % 20 + 1})
    assert 0 < built.count(rats[-2]) <= 4


def test_undoing_a_mobs_act_takes_one_statement_for_each_and_is_announced_once(folk, rats):
    attack(folk, rats[:2])
    before = folk.board
    attack(folk, rats[2:])
    step = last_step(TableState(folk.id))
    with CaptureQueriesContext(connection) as queries:
        folk.warden.do("undo", step=step.key)
    assert len(queries) < 2 * MOB
    assert folk.board == before
    assert [closing.prompt for closing in folk.current_stage.record.done if closing.prompt] == rats[:2]
    assert Line.objects.filter(kind="undo").count() == 1
    assert Line.objects.filter(text__contains="attacks Odo", to_table=True, undone=False).count() == 2


def test_the_stage_for_one_prompt_has_it_as_the_whole_stage_does(folk, rats):
    attack(folk, rats[:1])
    folk.warden.do("add_foes", name="Rat")
    folk.put(folk.board.get(rats[1], Adventurer).staged(False))
    current = folk.current_stage
    for fighter in folk.board.all(Adventurer):
        alone = current.procedure.stage_for(current.play, fighter.id)
        assert list(alone.prompts) == [prompt for prompt in current.stage.prompts if prompt.key == fighter.id]
        assert (alone.key, alone.opens_round) == (current.stage.key, current.stage.opens_round)
