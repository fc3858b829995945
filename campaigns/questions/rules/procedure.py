"""A question as the table plays it: one sealed stage, with a slip for each character who is asked."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, WARDEN, Audience, Event, Viewer
from campaigns.engine.procedure import Outcome, Play, Procedure
from campaigns.engine.prompts import Button, Field, Option, Prompt, Stage
from campaigns.engine.refusal import Refused
from campaigns.engine.stand_ins import Known, Wishes, marked
from campaigns.engine.words import counted, listed, names_by_value
from campaigns.questions.rules import tally
from campaigns.questions.rules.question import (
    PROCEDURE,
    Answer,
    AnswerKind,
    Question,
    Readers,
    answerers,
    labels,
    moment,
)
from campaigns.questions.rules.story import story


class Reply(Struct, frozen=True):
    choice: str = ""  # its place among the question's choices
    text: str = ""
    number: int = 0


Asking = Play[Question, Reply]


class SealedQuestion(Procedure[Question, Reply]):
    key = PROCEDURE
    title = "A sealed question"
    scene_type = Question
    answer_type = Reply

    def stage(self, play: Asking) -> Stage:
        question, fields = play.scene, (_field(play),)
        return Stage(
            key=Question.STAGE,
            title=question.name,
            buttons=(Button("Read the answers" if question.private else "Reveal the answers"),),
            prompts=tuple(
                Prompt(
                    key=who.id,
                    name=who.name,
                    fields=fields,
                    holders=(who.id,),
                    repeatable=False,
                    button="Seal the answer",
                )
                for who in answerers(play.board, question)
            ),
            private=question.private,
            unnamed=question.readers is Readers.UNNAMED,
        )

    def check(self, play: Asking, prompt: Prompt, answer: Reply) -> None:
        if play.scene.answer is AnswerKind.TEXT and not answer.text:
            raise Refused("Write your answer first.", "text")

    def stand_in(self, known: Known, random: Random) -> Wishes:
        """It cannot read the question, so it picks at random, though never itself."""
        (field,) = known.prompt.fields
        others = [option.value for option in field.options if option.label != known.prompt.name]
        return {"choice": random.choice(others)} if others else {"text": "No answer"}

    def describe(self, play: Asking, prompt: Prompt, answer: Reply) -> str:
        return _words(play, answer)

    def resolve(self, play: Asking, dice: Dice) -> Outcome:
        question = play.scene
        given = [
            (who, _words(play, play.answers[who.id]))
            for who in answerers(play.board, question)
            if who.id in play.answers
        ]
        if not given:
            raise Refused("Nobody has answered yet.")
        if question.readers is Readers.UNNAMED:
            # Sorted, so that their order says nothing of who wrote them, or when.
            answers = sorted((Answer(text) for _, text in given), key=lambda answer: answer.text)
        else:
            answers = [
                Answer(text, marked(who.name) if who.id in play.stood_in else who.name) for who, text in given
            ]
        if question.answer is AnswerKind.NUMBER:
            answers.sort(key=lambda answer: -int(answer.text))
        closed = replace(question, closed=True, answers=tuple(answers), closed_in=moment(play.board))
        return Outcome(play.board.put(closed), [*_read_out(closed), *_receipts(closed, given)])

    def view(self, play: Asking, viewer: Viewer) -> None:
        return None

    def summary(self, play: Asking, history: Sequence[Event]) -> str:
        return ""


def _field(play: Asking) -> Field:
    match play.scene.answer:
        case AnswerKind.TEXT:
            return Field("text", "Your answer", "text")
        case AnswerKind.NUMBER:
            return Field("number", "Your number", "number")
    # The meaning is its place, so that a character who is renamed is still the same choice.
    numbered = ((str(place), label) for place, label in enumerate(labels(play.board, play.scene)))
    return Field("choice", "Your answer", options=tuple(Option(n, label, meaning=n) for n, label in numbered))


def _words(play: Asking, reply: Reply) -> str:
    if play.scene.answer is AnswerKind.NUMBER:
        return str(reply.number)
    return next((option.label for option in _field(play).options if option.value == reply.choice), reply.text)


def heading(question: Question) -> str:
    return f"The answers to “{question.name}”"


def _read_out(question: Question) -> Iterator[Event]:
    """The tone keeps these lines off the Now tab, where the slips themselves are."""
    audience = WARDEN if question.private else EVERYONE
    yield Event(audience, heading(question), tone="heading", kind="vote", data={"story": story(question)})
    for text, names in names_by_value((answer.by, answer.text) for answer in question.answers).items():
        writers = listed(names) if all(names) else counted(len(names), "unnamed slip")
        yield Event(audience, f"{writers}: {text}", tone="slip")
    if verdict := tally.verdict(question):
        yield Event(audience, verdict, tone="slip")


def _receipts(question: Question, given: list[tuple[Creature, str]]) -> Iterator[Event]:
    for who, text in given if question.private else ():
        own = Audience(warden=False, table=False, characters=(who.id,))
        yield Event(own, f"The Warden has read {who.name}'s answer to “{question.name}”: {text}")
