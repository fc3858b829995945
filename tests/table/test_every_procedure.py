"""What every registered procedure is held to, with no test of its own."""

from dataclasses import replace
from random import Random

import pytest

from campaigns.engine import dice
from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, Event
from campaigns.site import rulebook
from campaigns.table import registry
from campaigns.table.actions import amending
from campaigns.table.actions.stand_in_moves import choose
from campaigns.table.models import Line
from campaigns.table.state import TableState
from campaigns.table.undo import last_step
from tests.table import autoplay

every_procedure = pytest.mark.parametrize("key", registry.procedures)


@every_procedure
def test_outsiders_get_the_same_whatever_a_slip_says(make_table, key):
    table, random = autoplay.start(make_table, key), Random(key)
    asked, compared = set(), set()
    for current in autoplay.stages(table, random, 7):
        sealed = [prompt for prompt in current.stage.prompts if prompt.sealed and not prompt.at_once]
        # One of the Warden's and one of the players' for each stage.
        for kind, prompt in {
            (current.stage.key, bool(prompt.holders)): prompt for prompt in reversed(sealed)
        }.items():
            asked.add(kind)
            if kind not in compared and _compare_slips(table, current, prompt, random):
                compared.add(kind)
    assert compared == asked


def _compare_slips(table, current, prompt, random):
    writer = autoplay.hand(table, prompt)
    answers = autoplay.legal_answers(current, prompt, random, 3)
    told = set(prompt.holders)
    for given in answers:
        answer = autoplay.slips.read_answer(current, prompt, given)[1]
        told |= set(current.procedure.whispers(current.play, prompt, answer))
    outsiders = [table.screen, *(player for player in table.players if player.id not in told)]
    outsiders += [table.warden] if prompt.holders else []
    received, own = [], []
    for given in answers:
        with autoplay.what_if(table):
            for crew in (
                player for player in table.players if player.id in prompt.holders and len(prompt.holders) > 1
            ):
                crew.seal(prompt.key, command="suggest", **given)
            writer.seal(prompt.key, **given)
            received.append([table.everything_for(person) for person in outsiders])
            own.append(writer.panels()["prompts"])
    assert all(other == received[0] for other in received)
    # The comparison could have failed: the writer does see a difference.
    return len(set(own)) > 1


@every_procedure
def test_the_order_of_arrival_changes_nothing(make_table, monkeypatch, key):
    table, random = autoplay.start(make_table, key), Random(key)
    for _ in autoplay.stages(table, random, 6):
        plan = autoplay.plan_stage(table, random)
        # Slips that the Warden enters keep their order: their own must come first.
        players = [entry for entry in plan if entry[0] is not table.warden]
        wardens = [entry for entry in plan if entry[0] is table.warden]
        results = []
        for order in (
            wardens + players,
            random.sample(players, len(players)) + wardens,
            players[::-1] + wardens,
        ):
            with autoplay.what_if(table):
                monkeypatch.setattr(dice.chance, "choice", Random(key).choice)
                for person, prompt, given in order:
                    person.seal(prompt.key, **given)
                table.advance()
                said = list(Line.objects.order_by("id").values_list("text", flat=True))
                results.append((table.board, said, table.screen.panels()["revealed"]))
        assert results[0] == results[1] == results[2]


@every_procedure
def test_undo_restores_everything_and_keeps_the_dice(make_table, key):
    table, random = autoplay.start(make_table, key), Random(key)
    first = table.board
    for _ in autoplay.stages(table, random, 7):
        with autoplay.what_if(table):
            for person, prompt, given in autoplay.plan_stage(table, random):
                person.seal(prompt.key, **given)
            before = table.board
            table.advance()
            after = table.board
            table.undo()
            assert table.board == before
            table.advance()
            assert table.board == after
    assert table.board != first


def _press_and_edit(table, random, presses):
    """Plays on with a hand edit after each act and each press. Stops after each edit."""
    for _ in range(presses):
        if table.board.scene is None or not table.current_stage.stage.buttons:
            return
        for person, prompt, given in autoplay.plan_stage(table, random):
            person.attempt_seal(prompt.key, **given)
        if not autoplay.act_once(table, random) or random.random() < 0.5:
            table.advance()
            autoplay.supply_numbers(table)
        if table.board.scene:
            autoplay.edit_by_hand(table, random)
            yield


def _boards_on_the_way_back(table, first_step):
    boards = [table.board]
    with autoplay.what_if(table):
        while (step := last_step(TableState(table.id))) and step.pk > first_step:
            table.warden.do("undo", step=step.key)
            boards.append(table.board)
    return boards


@every_procedure
def test_undo_goes_back_through_rolls_and_hand_edits_alike(make_table, key):
    table = autoplay.start(make_table, key)
    first_step, boards = table.campaign.steps.latest("id").pk, [table.board]
    boards += [table.board for _ in _press_and_edit(table, Random(key), 6)]
    way_back = iter(_boards_on_the_way_back(table, first_step))
    assert len(boards) > 1
    assert all(board in way_back for board in reversed(boards))


@every_procedure
def test_playing_a_round_again_keeps_hand_edits_in_their_place(make_table, monkeypatch, key):
    """The amendment is made to change no face, so any difference comes of the order of the replay."""
    table, replays = autoplay.start(make_table, key), 0
    first_step, first = table.campaign.steps.latest("id").pk, table.board
    monkeypatch.setattr(amending, "_new_value", lambda roll, form: form.data.get(roll.field, ""))
    monkeypatch.setattr(amending, "_store", lambda state, roll, typed: [Event(EVERYONE, "Amended.")])
    for _ in _press_and_edit(table, Random(key), 6):
        state = TableState(table.id)
        if rolls := amending.amendables(state, state.current_stage()):
            board, said = table.board, _standing_lines()
            table.warden.do("amend", stage=table.token, **{rolls[0].field: "same"})
            assert (table.board, _standing_lines()) == (board, said)
            replays += 1
    assert replays
    assert first in _boards_on_the_way_back(table, first_step)


def _standing_lines():
    lines = Line.objects.filter(undone=False).exclude(step=None).order_by("id")
    return list(lines.values_list("text", flat=True))


@every_procedure
def test_every_line_links_to_a_rule_that_exists(make_table, key):
    table = autoplay.start(make_table, key)
    list(autoplay.stages(table, Random(key), 10))
    known = {section.rule for page in rulebook.pages().values() for section in page.sections}
    linked = set(Line.objects.values_list("rule", flat=True)) | {
        setting.rule for setting in registry.procedures[key].settings
    }
    assert linked - {""} <= known
    if key in registry.systems["bx"].fights:
        assert Line.objects.filter(rule="old-school#spells").exists(), "No spell was cast."


@every_procedure
def test_a_table_of_stand_ins_plays_it_to_its_end(make_table, key):
    table = autoplay.start(make_table, key)
    autoplay.hand_to_stand_ins(table)
    scene = table.board.scene.id
    for _ in range(200):
        if table.board.scene is None or table.board.scene.id != scene or autoplay.is_decided(table):
            break
        current = table.current_stage
        for prompt in current.stage.prompts:
            if prompt.holders and not prompt.optional:
                assert not prompt.at_once and current.slip(prompt).by_stand_in
        autoplay.play_the_wardens_part(table)
    else:
        raise AssertionError("It never ended.")
    assert Line.objects.filter(text__contains="(stand-in) declared", to_table=True).exists()


@every_procedure
def test_no_secret_changes_what_a_stand_in_knows_or_does(make_table, monkeypatch, key):
    table, compared = autoplay.start(make_table, key), 0
    for current in autoplay.stages(table, Random(key), 5):
        for prompt in (prompt for prompt in current.stage.prompts if prompt.holders or prompt.sealed):
            if not prompt.holders and table.board.find(prompt.who or prompt.key, Creature):
                continue  # A foe's move is the Warden's own.
            own = prompt.who or prompt.key
            board = autoplay.with_other_secrets(current.play.board, own)
            play = replace(current.play, board=board)
            other = replace(current, play=play, stage=current.procedure.stage(play))
            assert board != current.play.board
            assert current.procedure.known(play, other.prompt(prompt.key)) == current.procedure.known(
                current.play, prompt
            )
            moves = []
            for stage in (current, other):
                monkeypatch.setattr(dice.chance, "choice", Random(key).choice)
                moves.append([choose(stage, stage.prompt(prompt.key)) for _ in range(3)])
            assert moves[0] == moves[1] and None not in moves[0]
            compared += 1
    assert compared or key == "haggle"  # whose only prompt for a player has nothing to choose
