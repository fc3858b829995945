"""What a round leaves on the table: slips, suggestions, dice, and how each stage was closed."""

from typing import Any, Literal

from msgspec import Struct

from campaigns.engine.dice import Blank, Die, Verdict
from campaigns.engine.events import Event
from campaigns.engine.terms import Terms

WARDEN_KEY = "warden"  # stands for the Warden among seats' ids


class Slip(Struct, kw_only=True):
    stage: str
    name: str
    who: str
    group: str
    values: dict[str, Any]  # the answer's fields
    text: str
    seen_by: tuple[str, ...]  # fixed when it is sealed, so that no newcomer sees it
    face_up: bool = False
    at_once: bool = False
    for_player: bool = False  # entered by the Warden
    whispers: dict[str, str] = {}  # by seat
    terms: int | None = None  # a place in its record's `terms`
    seat: str = ""  # that sealed it


class SetAside(Struct):
    """A slip whose terms have changed, so that its writer is asked again."""

    slip: Slip
    why: str


class Suggestion(Struct, kw_only=True):
    stage: str
    prompt: str
    seat: str
    name: str
    values: dict[str, Any]
    text: str
    seen_by: tuple[str, ...]
    terms: int | None = None


class Closing(Struct, kw_only=True):
    """One run of the rules: for a stage, or for one prompt that is resolved at once."""

    stage: str
    prompt: str = ""
    choice: str = ""
    label: str
    at: float = 0  # when it was begun
    dice_first: bool = False
    status: Literal["waiting", "review", "done", "undone"] = "waiting"
    step: str = ""
    events: list[Event] = []
    dice: list[Die] = []  # while it waits, only the real dice that are in
    verdicts: list[Verdict] = []
    wanted: list[Die] = []
    blanks: list[Blank] = []

    @property
    def rolls(self) -> list[Die | Verdict]:
        return [*self.dice, *self.verdicts]

    @property
    def pending(self) -> bool:
        return self.status in ("waiting", "review")


class RoundRecord(Struct, kw_only=True):
    attempt: int = 0  # counts restarts
    slips: dict[str, Slip] = {}  # by prompt
    set_aside: dict[str, SetAside] = {}  # by prompt
    terms: list[Terms] = []  # what the slips' prompts offered; a mob's are kept once
    suggestions: list[Suggestion] = []
    locked: list[str] = []  # stages whose slips can only be amended
    warden_locked: list[str] = []  # stages in which the Warden has entered another's sealed slip
    closings: list[Closing] = []
    faces: dict[str, int] = {}
    typed: list[str] = []  # the faces that were read off real dice, which can be mis-tapped
    rulings: dict[str, str] = {}
    reveal_at: float | None = None  # when a table that reveals by itself may do so

    @property
    def pending(self) -> list[Closing]:
        return [closing for closing in self.closings if closing.pending]

    @property
    def done(self) -> list[Closing]:
        return [closing for closing in self.closings if closing.status == "done"]

    @property
    def spent(self) -> list[Die | Verdict]:
        """What the resolved stages used, so that the next one takes the dice after those."""
        return [used for done in self.done for used in done.rolls]

    def keep_terms(self, terms: Terms) -> int:
        if terms not in self.terms:
            self.terms.append(terms)
        return self.terms.index(terms)

    def lock(self, stage: str) -> None:
        self.locked = list(dict.fromkeys([*self.locked, stage]))

    def turn_over(self, stage: str) -> None:
        for slip in self.slips.values():
            slip.face_up |= slip.stage == stage
