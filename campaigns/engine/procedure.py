"""The contract between a procedure's pure rules and whatever runs them: the live table or a scenario file."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.house_rules import HouseRules, Setting
from campaigns.engine.pieces import Board, Piece, Scene
from campaigns.engine.prompts import Prompt, Stage
from campaigns.engine.result_cards import Standing
from campaigns.engine.stand_ins import Known, Wishes, creatures_in_sight
from campaigns.engine.stories.deeds import closing_deeds, harm_this_round, noting
from campaigns.engine.stories.telling import Account, Sentence

S = TypeVar("S", bound=Scene)
A = TypeVar("A", bound=Struct)


@dataclass(frozen=True)
class Play(Generic[S, A]):
    """All that rules may know. A face-down slip is never in it, so no rule or view can give one away."""

    scene: S
    board: Board
    answers: Mapping[str, A] = field(default_factory=dict)  # this round's face-up slips, by prompt
    choice: str = ""  # the `choice` of the button that closed the stage
    stood_in: tuple[str, ...] = ()  # as a stage closes, the prompts whose slips a stand-in wrote

    @property
    def rules(self) -> HouseRules:
        return self.scene.rules


@dataclass(frozen=True)
class Outcome:
    """What a change gives: the new board, and the events to log."""

    board: Board
    events: Sequence[Event] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)  # a scenario's output for the round
    ends: bool = False  # the scene is over
    then: Scene | None = None  # a scene to start, in place of any that is running
    cast: Sequence[Piece] = ()  # the foes and other pieces that `then` starts with


class Procedure(ABC, Generic[S, A]):
    """A way to play a round: stages of prompts, each closed by the Warden and resolved with dice."""

    key: str
    title: str
    scene_type: type[S]
    answer_type: type[A]
    settings: tuple[Setting, ...] = ()

    @abstractmethod
    def stage(self, play: Play[S, A]) -> Stage:
        """What is asked now."""

    @abstractmethod
    def check(self, play: Play[S, A], prompt: Prompt, answer: A) -> None:
        """Raises Refused, with the field, for an illegal answer."""

    @abstractmethod
    def describe(self, play: Play[S, A], prompt: Prompt, answer: A) -> str:
        """What is written on the slip. Everyone reads it once it is turned over."""

    @abstractmethod
    def resolve(self, play: Play[S, A], dice: Dice) -> Outcome:
        """Closes the stage. An answer may be missing, or stale because the Warden has changed the board."""

    @abstractmethod
    def view(self, play: Play[S, A], viewer: Viewer) -> Struct | None:
        """What this viewer may see of the scene beyond its prompts, slips, results and creatures."""

    @abstractmethod
    def summary(self, play: Play[S, A], history: Sequence[Event]) -> str:
        """The ended scene in a public sentence or two for the log, from the events that the table heard.

        A report uses it if there is no `story`, and puts the scene's notes after its first sentence.
        """

    def story(self, account: Account) -> list[Sentence]:
        """The scene as a report tells it, from the deeds on its events. The first sentence sets the scene."""
        return []

    def is_round_played(self, play: Play[S, A]) -> bool:
        """Whether the present round has gone further than being opened."""
        return True

    def rounds_played(self, play: Play[S, A], history: Sequence[Event] = ()) -> int:
        """A round that was only opened does not count, unless the Warden dealt harm in it by hand."""
        counts = self.is_round_played(play) or harm_this_round(history)
        return max(0, play.scene.round - (not counts))

    def stage_for(self, play: Play[S, A], prompt: str) -> Stage:
        """The stage as one `at_once` prompt needs it: the title, buttons and other prompts may be left out.

        It is built for each of a mob in turn, so override it if the whole stage is slow to build.
        """
        return self.stage(play)

    def act(self, play: Play[S, A], prompt: str, dice: Dice) -> Outcome:
        """Resolves the answer to one `at_once` prompt."""
        raise NotImplementedError

    def close(self, play: Play[S, A], history: Sequence[Event]) -> Outcome:
        """The scene's last events and changes. The table then clears the transient pieces."""
        if not (text := self.summary(play, history)):
            return Outcome(play.board)
        deeds = closing_deeds(play.board, self.rounds_played(play, history))
        return Outcome(play.board, (noting(Event(EVERYONE, text, kind="summary"), *deeds),))

    def whispers(self, play: Play[S, A], prompt: Prompt, answer: A) -> Mapping[str, str]:
        """What a face-down slip tells other characters, by id: an invitation to act together."""
        return {}

    def standing(self, play: Play[S, A], faces: Mapping[str, int], viewer: Viewer) -> Standing | None:
        """What this viewer sees of a `dice_first` stage's dice. `faces` has each roller's."""
        return None

    def known(self, play: Play[S, A], prompt: Prompt) -> Known:
        """What the seat that is asked this may know, for a stand-in to choose by."""
        board = Board(creatures_in_sight(play.board, prompt.subject))
        return Known(prompt, board, {id: play.answers[id] for id in board.ids if id in play.answers})

    def stand_in(self, known: Known, random: Random) -> Wishes:
        """A stand-in's move. A field that it leaves out gets its default, or else a random choice."""
        return {}

    def roller(self, play: Play[S, A], who: str) -> str:
        """The character whose player throws the dice named for `who`, if they use real ones."""
        return who


def advance(
    procedure: Procedure[S, A],
    play: Play[S, A],
    stage: Stage,
    dice: Dice,
    rules: HouseRules,
    prompt: str = "",
) -> Outcome:
    """Resolves a stage, or one `at_once` prompt. Raises Wanted to wait for real dice or a missing number."""
    if stage.opens_round and not prompt:
        scene = replace(play.scene, round=play.scene.round + 1, rules=rules)
        play = Play(scene, play.board.put(scene), {}, play.choice)
    outcome = procedure.act(play, prompt, dice) if prompt else procedure.resolve(play, dice)
    dice.settle()
    return outcome
