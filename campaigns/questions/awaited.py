"""What open questions mean to the rest of the app: requests, secrets and the end of a session."""

from collections.abc import Iterator

from campaigns.engine.events import Role, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.words import listed
from campaigns.journal.plugins import Unfinished
from campaigns.questions.actions import ASKED
from campaigns.questions.panels import can_reveal, open_stages, unanswered
from campaigns.questions.rules.question import Question
from campaigns.table import slips
from campaigns.table.current_stage import CurrentStage
from campaigns.table.plugins import Request
from campaigns.table.state import TableState


def requests(state: TableState, viewer: Viewer) -> Iterator[Request]:
    """They never quote the question, since a lock screen can be read by whoever sits beside it."""
    for current in state.once(open_stages).values():
        key, deadline = f"question {current.token}", current.record.clock.deadline
        if viewer.is_warden:
            if text := _of_warden(state, current):
                yield Request(f"{key} {text}", text)
        elif text := _of_table(state, current) if viewer.role is Role.SCREEN else _of_player(current, viewer):
            yield Request(key, text, text if deadline else "", deadline)


def _of_player(current: CurrentStage, viewer: Viewer) -> str:
    owes = any(slips.holds(viewer, prompt) for prompt in unanswered(current))
    return "Answer the Warden's question." if owes else ""


def _of_table(state: TableState, current: CurrentStage) -> str:
    if current.stage.private:
        return ""
    if current.stage.unnamed:
        return "The Warden's question waits for answers." if unanswered(current) else ""
    names = listed(prompt.name for prompt in unanswered(current) if state.seats_of(*prompt.holders))
    return f"The Warden's question waits for {names}." if names else ""


def _of_warden(state: TableState, current: CurrentStage) -> str:
    owed = unanswered(current)
    if any(state.seats_of(*prompt.holders) for prompt in owed) or current.record.reveal_at:
        return ""
    if owed:
        return f"Enter an answer for {listed(prompt.name for prompt in owed)}."
    return f"Press “{current.stage.buttons[0].label}”." if can_reveal(current) else ""


def asked_in_secret(state: TableState) -> set[str]:
    lines = state.campaign.lines.filter(kind=ASKED, to_table=False)
    return {id for ids in lines.values_list("to_characters", flat=True) for id in ids.split()}


def at_session_end(question: Question, state: TableState) -> Unfinished:
    if not question.closed:
        return Unfinished(f"“{question.name}” is still being asked. It waits.")

    def put_away() -> None:
        state.step("Putting the answers away", Outcome(state.board.without(question.id)), aside=True)

    return Unfinished(f"The answers to “{question.name}” will be put away.", settle=put_away)
