"""A sealed question: its words, whom it asks, and who will read the answers."""

from enum import StrEnum

from msgspec import Struct

from campaigns.engine.creatures import Creature, characters, party
from campaigns.engine.pieces import Board, SideScene

PROCEDURE = "question"


class AnswerKind(StrEnum):
    TEXT = "text"
    YES_NO = "yes_no"
    OPTION = "option"
    CHARACTER = "character"
    NUMBER = "number"


class Readers(StrEnum):
    NAMED = "named"
    UNNAMED = "unnamed"
    WARDEN = "warden"


class Wording(Struct, frozen=True):
    """All of a question that can be prepared ahead."""

    text: str
    answer: AnswerKind = AnswerKind.TEXT
    options: tuple[str, ...] = ()  # the Warden's own
    readers: Readers = Readers.NAMED


class Choice(Struct, frozen=True):
    label: str
    creature: str = ""  # an id, so that the label follows a renaming


class Answer(Struct, frozen=True):
    text: str
    by: str = ""  # a character's name; blank if the answers are unnamed


class Question(SideScene, frozen=True, kw_only=True, tag="question"):
    """Its name is the question. Nothing that its slips offer or promise changes while it is open."""

    procedure: str = PROCEDURE
    answer: AnswerKind = AnswerKind.TEXT
    choices: tuple[Choice, ...] = ()
    readers: Readers = Readers.NAMED
    asked: tuple[str, ...] = ()  # characters' ids
    everyone: bool = False  # so whoever sits down late is asked too
    answers: tuple[Answer, ...] = ()  # once it is closed
    closed_in: str = ""  # see `moment`

    @property
    def transient(self) -> bool:
        return self.closed

    @property
    def private(self) -> bool:
        return self.readers is Readers.WARDEN


def new_question(board: Board, id: str, wording: Wording, asked: tuple[str, ...]) -> Question:
    here = {character.id for character in characters(board) if character.present}
    return Question(
        id=id,
        name=wording.text,
        answer=wording.answer,
        choices=_choices(board, wording),
        readers=wording.readers,
        asked=asked,
        # A secret question to the only one here is not meant for whoever comes next.
        everyone=here <= set(asked) and wording.readers is not Readers.WARDEN,
    )


def _choices(board: Board, wording: Wording) -> tuple[Choice, ...]:
    match wording.answer:
        case AnswerKind.YES_NO:
            return Choice("Yes"), Choice("No")
        case AnswerKind.OPTION:
            return tuple(map(Choice, wording.options))
        case AnswerKind.CHARACTER:
            return tuple(
                Choice(creature.name, creature.id)
                for creature in party(board)
                if not (creature.dead or creature.retired or creature.hidden)
            )
    return ()


def labels(board: Board, question: Question) -> list[str]:
    return [
        creature.name if (creature := board.find(choice.creature, Creature)) else choice.label
        for choice in question.choices
    ]


def answerers(board: Board, question: Question) -> list[Creature]:
    return [
        character
        for character in characters(board)
        if character.id in question.asked or (question.everyone and character.present)
    ]


def moment(board: Board) -> str:
    """Names the running round, or is blank between scenes. Answers stay on show until it changes."""
    return f"{board.scene.id}:{board.scene.round}" if board.scene else ""
