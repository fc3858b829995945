"""Asking, preparing and putting away a question. The table's own `seal` and `advance` do the rest."""

from msgspec.structs import replace

from campaigns.engine.creatures import characters
from campaigns.engine.events import EVERYONE, WARDEN, Audience, Event, Viewer, private_to
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.questions.forms import AskedForm, PreparedForm, QuestionForm
from campaigns.questions.models import PreparedQuestion
from campaigns.questions.rules.question import Question, Readers, answerers, new_question
from campaigns.table.records import Clock
from campaigns.table.registry import command
from campaigns.table.state import TableState, round_key
from campaigns.tokens import new_id

MOST_OPEN = 10
MOST_PREPARED = 100
ASKED = "question"  # the kind of the log's line


@command("ask", QuestionForm)
def ask(state: TableState, viewer: Viewer, form: QuestionForm) -> None:
    ticked = form.cleaned_data["who"]
    asked = tuple(character.id for character in characters(state.board) if character.id in ticked)
    question = new_question(state.board, new_id(), form.wording, asked)
    _check(state, question)
    # A secret question leaves public answers on show, since their going would hint at it.
    stale = (
        earlier.id
        for earlier in state.board.all(Question)
        if earlier.closed and (earlier.private or not question.private)
    )
    board = state.board.without(*stale).put(question)
    state.step("Asking a question", Outcome(board, _announcements(state, question)))


def _check(state: TableState, question: Question) -> None:
    if not question.asked:
        raise Refused("Tick whom you ask.", "who")
    if question.readers is Readers.UNNAMED and len(question.asked) < 2:
        raise Refused("One answer cannot be unnamed. Ask two or more, or choose other readers.", "who")
    still_open = [other for other in state.board.all(Question) if not other.closed]
    if any(replace(other, id=question.id) == question for other in still_open):
        raise Refused("That is being asked already.", "text")
    if len(still_open) >= MOST_OPEN:
        raise Refused(f"{MOST_OPEN} questions are open, which is the most. Reveal or withdraw one.", "text")


def _announcements(state: TableState, question: Question) -> list[Event]:
    asked = answerers(state.board, question)
    whom = "everyone" if question.everyone else listed(character.name for character in asked)
    if not question.private:
        return [Event(EVERYONE, f"The Warden asks {whom}: “{question.name}”", tone="slip", kind=ASKED)]
    players = Audience(warden=False, table=False, characters=question.asked)
    return [
        Event(WARDEN, f"You ask {whom} in secret: “{question.name}”", tone="slip", kind=ASKED),
        Event(players, f"The Warden asks you in secret: “{question.name}”", tone="slip", kind=ASKED),
    ]


@command("put_question_away", AskedForm)
def put_away(state: TableState, viewer: Viewer, form: AskedForm) -> None:
    """Clears the answers from the screens, or withdraws an open question with its slips unread."""
    question = state.board.get(form.cleaned_data["question"], Question)
    board = state.board.without(question.id)
    if question.closed:
        state.step("Putting the answers away", Outcome(board))
        return
    state.record(round_key(question)).clock = Clock()  # so that an undo gives it a whole deadline
    asked = private_to(*question.asked)
    text = f"The Warden withdraws “{question.name}”. No answer was read."
    state.step(
        "Withdrawing a question", Outcome(board, [Event(asked if question.private else EVERYONE, text)])
    )


@command("prepare_question", QuestionForm)
def prepare(state: TableState, viewer: Viewer, form: QuestionForm) -> str:
    kept = list(state.campaign.prepared_questions.all())
    same = (old for old in kept if old.key == form.cleaned_data["prepared"] or old.wording == form.wording)
    prepared = next(same, None)
    if prepared is None and len(kept) >= MOST_PREPARED:
        raise Refused(f"{MOST_PREPARED} questions are prepared, which is the most. Delete one.", "text")
    prepared = prepared or PreparedQuestion(campaign=state.campaign)
    prepared.wording = form.wording
    prepared.save()
    return "Kept for later, under “Ask the table”."


@command("forget_question", PreparedForm)
def forget(state: TableState, viewer: Viewer, form: PreparedForm) -> str:
    state.campaign.prepared_questions.filter(key=form.cleaned_data["prepared"]).delete()
    return "That prepared question is deleted."
