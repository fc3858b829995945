"""The questions on the table as each viewer may see them, and the dialog that asks one."""

from dataclasses import replace

from msgspec import Struct, structs

from campaigns.engine.creatures import characters
from campaigns.engine.events import Role, Viewer
from campaigns.engine.prompts import Prompt
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted, listed, short
from campaigns.questions.rules import tally
from campaigns.questions.rules.procedure import heading
from campaigns.questions.rules.question import Question, Readers, Wording, moment
from campaigns.table import slips
from campaigns.table.current_stage import CurrentStage
from campaigns.table.panels.deadline import deadline_view, is_counting_down
from campaigns.table.panels.log import log
from campaigns.table.panels.prompts import PromptForm, prompt_form
from campaigns.table.panels.revealed import Card, card_of
from campaigns.table.state import TableState


class Controls(Struct, frozen=True):
    stage: str
    button: str
    missing: str
    ready: bool  # a reveal would be taken


class QuestionView(Struct, frozen=True, kw_only=True):
    id: str
    text: str
    readers: Readers
    closed: bool = False
    revealed_at: int = 0  # for a phone, which folds the answers away when something newer comes
    cards: list[Card] = []
    forms: list[PromptForm] = []
    entered: str = ""  # of unnamed answers, whose the Warden enters and so knows
    votes: list[tuple[str, int]] = []
    verdict: str = ""
    deadline: object = None
    turning: bool = False
    controls: Controls | None = None


def open_stages(state: TableState) -> dict[str, CurrentStage]:
    """By the question's id."""
    stages = state.side_stages()
    return {stage.play.scene.id: stage for stage in stages if isinstance(stage.play.scene, Question)}


def questions(state: TableState, viewer: Viewer) -> list[QuestionView] | None:
    if not state.board.side_scenes:
        return None
    views = (
        _closed(state, question, viewer) if question.closed else _open(state, question, viewer)
        for question in reversed(state.board.all(Question))
    )
    return [view for view in views if view] or None


def _closed(state: TableState, question: Question, viewer: Viewer) -> QuestionView | None:
    if question.closed_in != moment(state.board) or (question.private and not viewer.is_warden):
        return None
    return QuestionView(
        id=question.id,
        text=question.name,
        readers=question.readers,
        closed=True,
        revealed_at=_revealed_at(state, question, viewer) if viewer.role is Role.PLAYER else 0,
        cards=[
            Card(f"{question.id}-{place}", answer.by or "Somebody", "up", "", (("", answer.text),))
            for place, answer in enumerate(question.answers)
        ],
        votes=tally.votes(question) if len(question.answers) > 1 else [],
        verdict=tally.verdict(question),
    )


def _revealed_at(state: TableState, question: Question, viewer: Viewer) -> int:
    """Microseconds, or 0 if the reveal has left the end of the log."""
    return next((line.at for line in log(state, viewer) if line.text == heading(question)), 0)


def _open(state: TableState, question: Question, viewer: Viewer) -> QuestionView | None:
    current = state.once(open_stages)[question.id]
    prompts, sees_all = current.stage.prompts, viewer.is_warden or not question.private
    if not viewer.hears(current.stage.audience):
        return None
    phoneless = [prompt for prompt in prompts if not state.seats_of(*prompt.holders)]
    if viewer.is_warden:
        own = phoneless if current.stage.unnamed else list(prompts)
    else:
        own = [prompt for prompt in prompts if slips.holds(viewer, prompt)]
        own = [prompt for prompt in own if not slips.too_late(current, prompt)]
    entered = [prompt.name for prompt in prompts if (slip := current.slip(prompt)) and slip.for_player]
    return QuestionView(
        id=question.id,
        text=question.name,
        readers=question.readers,
        cards=_cards(question, current) if sees_all else [],
        forms=[prompt_form(state, _as_known_to(viewer, current), viewer, [prompt]) for prompt in own],
        entered=listed(entered) if current.stage.unnamed else "",
        deadline=deadline_view(state, current, viewer),
        turning=sees_all and is_counting_down(state, current),
        controls=_controls(current) if viewer.is_warden else None,
    )


def _as_known_to(viewer: Viewer, current: CurrentStage) -> CurrentStage:
    """A form says whether its slip is down, which of an unnamed answer only its own seat may know."""
    if not current.stage.unnamed:
        return current
    known = {
        key: slip
        for key, slip in current.record.slips.items()
        if slip.for_player or viewer.seat in slip.seen_by
    }
    return replace(current, record=structs.replace(current.record, slips=known))


def _cards(question: Question, current: CurrentStage) -> list[Card]:
    """Unnamed slips are only counted, since knowing who has answered would narrow down who wrote what."""
    prompts = current.stage.prompts
    if current.stage.unnamed:
        down = len(prompts) - len(unanswered(current))
        return [
            Card(f"{question.id}-{place}", "", "down" if place < down else "empty", "", ())
            for place in range(len(prompts))
        ]
    return [
        card_of(f"{question.id}-{place}", "", [(prompt.name, current.slip(prompt))])
        for place, prompt in enumerate(prompts)
    ]


def unanswered(current: CurrentStage) -> list[Prompt]:
    return [prompt for prompt in current.stage.prompts if not current.slip(prompt)]


def can_reveal(current: CurrentStage) -> bool:
    return len(unanswered(current)) < len(current.stage.prompts) and not current.would_name_a_writer


def _controls(current: CurrentStage) -> Controls:
    owed = unanswered(current)
    if owed and (current.stage.unnamed or len(owed) > 3):
        missing = counted(len(owed), "answer")
    else:
        missing = listed(short(prompt.name) for prompt in owed)
    return Controls(current.token, current.stage.buttons[0].label, missing, can_reveal(current))


def ask_dialog(state: TableState, viewer: Viewer, key: str) -> object:
    """An empty form, or one filled from the prepared question with this key."""
    prepared = {question.key: question.wording for question in state.campaign.prepared_questions.all()}
    if key and key not in prepared:
        raise Refused("That question is no longer prepared.")
    living = [character for character in characters(state.board) if not character.dead]
    return {
        "key": key,
        "wording": prepared.get(key, Wording("")),
        "prepared": [(other, wording.text) for other, wording in prepared.items()],
        "characters": [(character.id, character.name, character.present) for character in living],
    }
