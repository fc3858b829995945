"""Each test plays two versions of the truth, and requires that an outsider is given the same in both."""

import itertools

import pytest
from django.utils import timezone

from campaigns.exports.archive.packing import pack
from campaigns.table.models import Round
from tests.questions.kit import ask, received, reveal, stages
from tests.table.autoplay import what_if


@pytest.fixture
def stopped_clock(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


@pytest.mark.parametrize("readers", ["named", "unnamed", "warden"])
@pytest.mark.parametrize(
    ("kind", "field", "values"),
    [
        ("text", "text", ("Me", "Somebody else")),
        ("character", "choice", (0, 2)),
        ("number", "number", (1, 999)),
    ],
)
def test_nobody_reads_an_answer_before_the_reveal(table, stopped_clock, readers, kind, field, values):
    stage, outside, own = ask(table, readers=readers, answer=kind), [], []
    for value in values:
        with what_if(table):
            table.alice.seal(stage=stage.token, **{field: value})
            others = (table.warden, table.bob, table.screen)
            outside.append([*map(table.everything_for, others), pack(table.campaign)])
            own.append(table.alice.panels()["questions"])
    assert outside[0] == outside[1]
    assert own[0] != own[1]


@pytest.mark.parametrize(
    ("readers", "promise"),
    [
        ("named", "Everyone will read the answers, with names."),
        ("unnamed", "Everyone will read the answers, without names."),
        ("warden", "Only the Warden will read your answer."),
    ],
)
def test_a_phone_says_who_will_read_before_anyone_answers(table, readers, promise):
    ask(table, readers=readers)
    assert promise in table.alice.reads("questions")


@pytest.mark.parametrize(("kind", "field"), [("text", "text"), ("yes_no", "choice"), ("number", "number")])
def test_unnamed_answers_give_nobody_away(table, stopped_clock, kind, field):
    """Whoever answered, with whichever answer and in whatever order, all that is shown or stored is equal."""
    cleo = table.join("Dr. Imre")
    stage, results = ask(table, readers="unnamed", answer=kind), []
    for writers in itertools.permutations((table.alice, table.bob, cleo), 2):
        with what_if(table):
            for writer, value in zip(writers, (0, 1) if len(results) % 2 else (1, 0), strict=True):
                writer.seal(stage=stage.token, **{field: value})
            reveal(table, stage)
            rounds = list(Round.objects.values_list("key", "record"))
            seen = [table.everything_for(person) for person in (table.warden, table.screen)]
            results.append((seen, rounds, pack(table.campaign), table.alice.panels()))
    assert all(result == results[0] for result in results)
    assert "1 unnamed slip" in results[0][2].decode()


@pytest.mark.parametrize("freed", [False, True])
def test_the_warden_cannot_find_out_who_has_answered_unnamed(table, stopped_clock, freed):
    """Neither by viewing as each player, nor by freeing their characters."""
    stage, seen = ask(table, readers="unnamed"), []
    for writer in (table.alice, table.bob):
        with what_if(table):
            writer.seal(stage=stage.token, text="Me")
            for player in table.players if freed else ():
                table.warden.do("free_character", seat=player.seat, character=player.id)
            paths = ["now/", *(f"as/{player.id}/now/" for player in table.players)]
            seen.append([table.warden.get(path).json()["panels"]["questions"] for path in paths])
    assert seen[0] == seen[1]


def test_an_unnamed_answer_is_not_shown_if_it_is_the_only_one_that_the_warden_does_not_know(table):
    stage = ask(table, readers="unnamed")
    table.alice.seal(stage=stage.token, text="Me")
    table.warden.seal(table.piece("Dr. Imre").id, stage=stage.token, text="Known")
    assert "would give them away" in table.warden.attempt("advance", stage=stage.token)[""]
    assert "The Warden entered the answer for Dr. Imre." in table.bob.reads("questions")
    table.bob.seal(stage=stage.token, text="Her")
    reveal(table, stage)


def test_undoing_an_unnamed_reveal_asks_everyone_afresh(table):
    stage = ask(table, readers="unnamed")
    table.alice.seal(stage=stage.token, text="Me")
    table.bob.seal(stage=stage.token, text="Her")
    reveal(table, stage)
    table.undo()
    (again,) = stages(table)
    assert again.record.slips == {}
    assert table.alice.attempt_seal(stage=stage.token, text="Sent before the reveal")
    table.alice.seal(stage=again.token, text="Me")


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_a_secret_question_leaves_no_trace_for_anyone_else(table, in_a_fight):
    table.settings(by_post=True)
    if in_a_fight:
        table.start("Warehouse ambush")
        table.advance()
    public = ask(table, "Public")
    table.bob.seal(stage=public.token, text="Me")
    reveal(table, public)
    del table.pushed[:-4]
    before = received(table, table.bob, table.screen)
    stage = ask(table, "Are you the android?", who=[table.alice], readers="warden")
    table.warden.do("pause_deadline", wait=stage.record.clock.deadline_for)
    table.alice.seal(stage=stage.token, text="Xyzzy")
    reveal(table, stage)
    assert "Alice Xyzzy" in table.warden.reads("questions")
    assert "The Warden has read Alice's answer" in table.alice.reads("log")
    table.undo()
    table.warden.seal(table.alice.id, stage=stage.token, text="Amended")
    table.warden.do("put_question_away", question=stage.play.scene.id)
    table.undo()
    assert received(table, table.bob, table.screen) == before


def test_one_who_is_asked_in_secret_learns_nothing_of_who_else_is(table, stopped_clock):
    seen = []
    for who in ([table.alice], [table.alice, table.bob]):
        with what_if(table):
            stage = ask(table, who=who, readers="warden")
            for person in who:
                person.seal(stage=stage.token, text=person.id)
            reveal(table, stage)
            seen.append(received(table, table.alice))
    assert seen[0] == seen[1]


def test_a_secret_answer_passes_to_a_new_phone_only_by_approval(table):
    stage = ask(table, who=[table.alice], readers="warden")
    table.alice.seal(stage=stage.token, text="Xyzzy")
    table.warden.do("free_character", seat=table.alice.seat, character=table.alice.id)
    newcomer = table.join("Alice")
    assert newcomer.get().status_code == 404
    table.warden.do("hand_over", seat=newcomer.seat, character=table.alice.id)
    assert "Sealed before you sat down" in newcomer.reads("questions")
    assert "Xyzzy" not in newcomer.page()
