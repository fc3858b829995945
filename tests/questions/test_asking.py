"""Asking, answering, revealing, and changing one's mind."""

import pytest

from campaigns.exports.archive.packing import pack
from campaigns.questions import actions
from campaigns.questions.rules.question import Question
from campaigns.table import awaited
from campaigns.table.state import TableState
from tests.cast import text_of
from tests.exports.archive.kit import restored
from tests.journal.kit import end
from tests.permissions.kit import MARKER
from tests.questions.kit import ask, reveal, stages


def answer_all(table, stage, field, *values):
    imre = table.piece("Dr. Imre").id
    table.alice.seal(stage=stage.token, **{field: values[0]})
    table.bob.seal(stage=stage.token, **{field: values[1]})
    table.warden.seal(imre, stage=stage.token, **{field: values[2]})


@pytest.mark.parametrize(
    ("kind", "field", "values", "shown"),
    [
        ("text", "text", ("Not me", "Her", "Me"), "Alice Not me"),
        ("yes_no", "choice", (0, 1, 0), "Yes, by 2 of 3. Yes 2 /3 No 1 /3"),
        ("option", "choice", (2, 1, 0), "A tie between Hide, Run and Talk, with 1 each."),
        ("character", "choice", (1, 1, 1), "Bob, by 3 of 3."),
        ("number", "number", (9, 120, 0), "Highest 120, lowest 0, 129 in all."),
    ],
)
def test_each_kind_of_answer_turns_over_on_every_screen(table, kind, field, values, shown):
    stage = ask(table, answer=kind, options="Run\nHide\nTalk")
    answer_all(table, stage, field, *values)
    reveal(table, stage)
    for person in (table.warden, table.bob, table.screen):
        assert shown in person.reads("questions")


@pytest.mark.parametrize(
    "typed", ["Run\r\n\r\n Hide \r\nRun", "Run, Hide", "Run / Hide", "- Run\n- Hide\n", "1. Run\n2) Hide"]
)
def test_options_are_read_as_people_type_them(table, typed):
    stage = ask(table, answer="option", options=typed)
    assert [choice.label for choice in stage.play.scene.choices] == ["Run", "Hide"]


@pytest.mark.parametrize(
    ("typed", "labels"),
    [("1,000 cr, 2,500 cr", ["1,000 cr", "2,500 cr"]), ("Run, fast\nHide", ["Run, fast", "Hide"])],
)
def test_a_comma_can_be_part_of_an_option(table, typed, labels):
    assert [
        choice.label for choice in ask(table, answer="option", options=typed).play.scene.choices
    ] == labels


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"text": " "}, "text", "Type the question"),
        ({"text": "x" * 301}, "text", "300 characters, and this has 301"),
        ({"answer": "option", "options": "Run"}, "options", "from 2 to 20"),
        ({"answer": "option", "options": "Run\n" + "x" * 81}, "options", "at most 80"),
        ({"who": None}, "who", "Tick whom you ask"),
        ({"readers": "unnamed"}, "who", "One answer cannot be unnamed"),
        ({"readers": None}, "readers", "Choose who reads"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(table, fields, field, cause):
    errors = table.warden.attempt("ask", **{"text": "Why?", "who": table.bob.id, "readers": "named"} | fields)
    assert cause in errors[field]
    assert stages(table) == []


def test_a_question_is_asked_once_and_only_so_many_are_open(table):
    asking = {"who": table.bob.id, "readers": "named"}
    for number in range(actions.MOST_OPEN):
        table.warden.do("ask", text=f"Question {number}", **asking)
    assert table.warden.attempt("ask", text="Question 0", **asking) == {
        "text": "That is being asked already."
    }
    assert "10 questions are open" in table.warden.attempt("ask", text="One more", **asking)["text"]


def test_only_those_asked_can_answer_and_a_blank_is_no_answer(table):
    stage = ask(table, who=[table.alice])
    assert table.bob.attempt_seal(stage=stage.token, text="Me")
    assert table.bob.attempt_seal(table.alice.id, stage=stage.token, text="Me")
    assert table.alice.attempt_seal(stage=stage.token, text=" ") == {"slip-text": "Write your answer first."}
    assert table.warden.attempt("advance", stage=stage.token) == {"": "Nobody has answered yet."}


def test_the_last_answer_counts_and_a_late_one_is_refused(table):
    stage = ask(table)
    table.alice.seal(stage=stage.token, text="First thought")
    table.alice.seal(stage=stage.token, text="Second thought")
    reveal(table, stage)
    assert "Too late" in table.bob.attempt_seal(stage=stage.token, text="Wait")[""]
    assert "Too late" in table.warden.attempt("advance", stage=stage.token)[""]
    assert "Alice: Second thought" in table.bob.reads("log")
    assert "First thought" not in "".join(table.everything_for(table.bob))


def test_a_latecomer_is_asked_only_what_everyone_was(table):
    ask(table, "For all")
    ask(table, "For Alice", who=[table.alice])
    ask(table, "In secret", readers="warden")
    late = table.join("Cleo")
    assert [late.id in [prompt.key for prompt in stage.stage.prompts] for stage in stages(table)] == [
        True,
        False,
        False,
    ]


def test_a_vote_follows_a_renaming(table):
    stage = ask(table, answer="character")
    table.alice.seal(stage=stage.token, choice=1)
    table.edit("Bob", name="Robert")
    table.bob.seal(stage=stage.token, choice=1)
    reveal(table, stage)
    assert "Robert, by 2 of 2." in table.screen.reads("questions")


def test_a_question_in_a_fight_leaves_the_round_alone(table):
    table.start("Warehouse ambush")
    table.advance()
    table.advance()
    table.alice.seal(action="other", text="Bar the door")
    token, stage = table.token, ask(table, answer="yes_no")
    answer_all(table, stage, "choice", 0, 0, 1)
    reveal(table, stage)
    assert table.token == token
    assert not table.current_stage.record.slips[table.alice.id].face_up
    assert "Yes, by 2 of 3." in table.screen.reads("questions")
    table.advance()
    table.advance()
    assert table.screen.reads("questions") == ""
    table.warden.do("end_scene", scene=table.board.scene.id)
    assert table.board.all(Question) == ()


def test_an_open_question_outlasts_a_fight(table):
    stage = ask(table)
    table.alice.seal(stage=stage.token, text="Me")
    table.start("Warehouse ambush")
    table.warden.do("end_scene", scene=table.board.scene.id)
    reveal(table, stage)
    assert "Alice Me" in table.screen.reads("questions")


@pytest.mark.parametrize("readers", ["named", "unnamed", "warden"])
def test_amending_a_die_keeps_a_question_that_came_after_it(table, readers):
    table.start("Warehouse ambush")
    table.advance()
    hunter = table.piece("Hunter A").id
    table.warden.seal(hunter, action="attack:Riot shotgun", target=table.alice.id)
    table.advance()
    table.rig(hunter, "attack", 100, 95)
    table.advance()
    stage = ask(table, readers=readers)
    answer_all(table, stage, "text", "a", "b", "c")
    reveal(table, stage)
    waiting = ask(table, "Still open", readers="warden")
    table.bob.seal(stage=waiting.token, text="Kept")
    before, said = table.board.all(Question), table.campaign.lines.filter(text__contains="Still open").count()
    table.warden.do("amend", stage=table.token, **{f"{hunter}/attack/100/0": 96})
    assert table.board.all(Question) == before
    assert table.campaign.lines.filter(text__contains="Still open").count() == said > 0
    assert "Kept" in table.bob.reads("questions")


def test_undoing_a_reveal_leaves_answers_face_up_and_lets_the_rest_answer(table):
    stage = ask(table)
    table.alice.seal(stage=stage.token, text="Me")
    reveal(table, stage)
    table.undo()
    assert "Alice Me" in table.screen.reads("questions")
    assert "Too late" in table.alice.attempt_seal(stage=stage.token, text="Not me")[""]
    table.bob.seal(stage=stage.token, text="Her")
    assert "Her" not in table.screen.reads("questions")
    reveal(table, stage)
    assert [answer.text for answer in table.board.all(Question)[0].answers] == ["Me", "Her"]


def test_withdrawing_reads_no_answer_and_can_be_undone(table):
    stage = ask(table)
    table.alice.seal(stage=stage.token, text="Xyzzy")
    table.warden.do("put_question_away", question=stage.play.scene.id)
    assert table.alice.reads("questions") == ""
    assert "Xyzzy" not in "".join(table.everything_for(table.warden)) + pack(table.campaign).decode()
    table.undo()
    assert "Xyzzy" in table.alice.reads("questions")


def test_the_next_question_puts_the_last_answers_away(table):
    stage = ask(table, "First")
    table.alice.seal(stage=stage.token, text="Me")
    reveal(table, stage)
    ask(table, "Second")
    assert [question.name for question in table.board.all(Question)] == ["Second"]


def test_removing_a_guest_can_throw_their_answer_away(table):
    stage = ask(table)
    table.bob.seal(stage=stage.token, text="Rude")
    table.warden.do("remove_seat", seat=table.bob.seat, slips=True)
    assert stages(table)[0].record.slips == {}


def test_a_question_is_prepared_changed_and_deleted_in_private(table):
    before = [table.everything_for(person)[1:] for person in (table.alice, table.screen)]
    known = set(table.campaign.prepared_questions.all())
    for _ in range(2):
        table.warden.do("prepare_question", text="Who?", answer="option", options="A\nB", readers="unnamed")
    (prepared,) = set(table.campaign.prepared_questions.all()) - known
    assert [table.everything_for(person)[1:] for person in (table.alice, table.screen)] == before
    form = table.warden.dialog("ask", prepared.key)
    assert ">A\nB</textarea>" in form
    assert 'value="unnamed" checked' in form
    table.warden.do("prepare_question", prepared=prepared.key, text="Whom?", readers="named")
    assert restored(pack(table.campaign)).prepared_questions.last().wording.text == "Whom?"
    table.warden.do("forget_question", prepared=prepared.key)
    assert "no longer prepared" in table.warden.dialog("ask", prepared.key)


def test_a_restored_question_is_asked_again(table):
    stage = ask(table)
    table.alice.seal(stage=stage.token, text="Me")
    (again,) = TableState(restored(pack(table.campaign)).id).side_stages()
    assert (again.stage.title, again.record.slips) == ("Who opens the airlock?", {})


def test_whoever_comes_back_is_told_what_is_asked(table):
    table.bob.page()
    stage = ask(table)
    missed = text_of(table.bob.page("missed/"))
    assert "The Warden asks everyone: “Who opens the airlock?”" in missed
    assert "Now: Answer the Warden's question." in missed
    table.alice.seal(stage=stage.token, text="Me")
    table.bob.seal(stage=stage.token, text="Her")
    assert awaited.from_warden(TableState(table.id)) == ["Enter an answer for Dr. Imre"]
    assert "Enter an answer" in table.warden.page("/")


def test_ending_a_session_puts_answers_away_and_keeps_an_open_question(table):
    stage, _ = ask(table, "Done"), ask(table, "Open")
    table.alice.seal(stage=stage.token, text="Me")
    reveal(table, stage)
    end(table)
    assert [question.name for question in table.board.all(Question)] == ["Open"]


@pytest.mark.parametrize("kind", ["text", "option", "character"])
@pytest.mark.parametrize("readers", ["named", "unnamed"])
def test_markup_is_shown_as_text(table, kind, readers):
    table.edit("Bob", name=MARKER)
    wording = {"text": MARKER, "answer": kind, "options": f"{MARKER}\nB{MARKER}", "readers": readers}
    table.warden.do("prepare_question", **wording)
    stage = ask(table, **wording)
    answer_all(table, stage, *(("text", MARKER, MARKER, MARKER) if kind == "text" else ("choice", 1, 1, 0)))
    reveal(table, stage)
    editing = table.warden.dialog("ask", table.campaign.prepared_questions.last().key)
    for person in (table.warden, table.alice, table.screen):
        everything = "".join(table.everything_for(person)) + editing
        assert "&lt;img src=x" in person.panels()["questions"]
        assert "<img src=x" not in everything
        assert "a()>" not in everything
