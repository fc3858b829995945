"""What is stored for each round: slips, suggestions, dice, and how each stage was closed."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, field

from campaigns.engine.dice import Blank, Die, Verdict
from campaigns.engine.events import Event, Viewer
from campaigns.engine.terms import Terms

WARDEN_KEY = "warden"  # stands for the Warden among seats' ids
STAND_IN_KEY = "stand-in"  # stands for any stand-in among them
# A closing is "waiting" for real dice or missing numbers, in "review" until the Warden shows its results,
# or "telling" them beat by beat.
Status = Literal["waiting", "review", "telling", "done", "undone"]
_PENDING = frozenset({"waiting", "review", "telling"})


def seat_or_warden(viewer: Viewer) -> str:
    """The id of the viewer's seat, or WARDEN_KEY."""
    return WARDEN_KEY if viewer.is_warden else viewer.seat


class Slip(Struct, kw_only=True):
    """One answer to a prompt, face down until its stage is revealed."""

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
    whispers: dict[str, str] = {}  # invitations to act together, by the seat that may read each
    terms: int | None = None  # an index into its record's `terms`
    seat: str = ""  # the id of the seat that sealed it

    @property
    def by_stand_in(self) -> bool:
        return self.seat == STAND_IN_KEY


class SetAside(Struct):
    """A slip whose terms have changed, so that its writer is asked again."""

    slip: Slip
    why: str


class Suggestion(Struct, kw_only=True):
    """What a crew member proposes for a slip that someone else seals. Screens call it a leaning."""

    stage: str
    prompt: str
    seat: str
    name: str
    values: dict[str, Any]
    text: str
    seen_by: tuple[str, ...]
    terms: int | None = None
    words: str = ""  # its writer's argument, for the crew alone


class Closing(Struct, kw_only=True):
    """One run of the rules: for a stage, or for one prompt that is resolved at once."""

    stage: str
    prompt: str = ""
    choice: str = ""
    label: str
    at: float = 0  # when it was begun
    dice_first: bool = False
    status: Status = "waiting"
    beats_told: int = 0
    step: str = ""  # the key of the Step that it became
    events: list[Event] = []
    dice: list[Die] = []  # while it waits, only the real dice that are in
    verdicts: list[Verdict] = []
    wanted: list[Die] = []  # the real dice that it waits for
    blanks: list[Blank] = []  # the missing numbers that it waits for

    @property
    def rolls(self) -> list[Die | Verdict]:
        return [*self.dice, *self.verdicts]

    @property
    def pending(self) -> bool:
        return self.status in _PENDING


class Clock(Struct, omit_defaults=True):
    """A side scene's deadline. The scene's own is in the columns of `Table` that have these names."""

    deadline: datetime | None = None
    deadline_for: str = ""
    seconds_left: int | None = None


class RoundRecord(Struct, kw_only=True):
    """The JSON in `Round.record`."""

    attempt: int = 0  # counts restarts
    slips: dict[str, Slip] = {}  # by prompt
    set_aside: dict[str, SetAside] = {}  # by prompt
    terms: list[Terms] = []  # what the slips' prompts offered; a mob's are kept once
    suggestions: list[Suggestion] = []
    locked: list[str] = []  # stages whose slips can only be amended
    warden_locked: list[str] = []  # stages in which the Warden has entered another's sealed slip
    closings: list[Closing] = []
    faces: dict[str, int] = {}  # by `Die.key`
    typed: list[str] = []  # the faces that were read off real dice, which can be mis-tapped
    rulings: dict[str, str] = {}  # the Warden's overrulings, by `Verdict.key`
    reveal_at: float | None = None  # when a table that reveals by itself may do so
    clock: Clock = field(default_factory=Clock)

    @property
    def pending(self) -> list[Closing]:
        return [closing for closing in self.closings if closing.status in _PENDING]

    def has_closing(self, status: Status) -> bool:
        return any(closing.status == status for closing in self.closings)

    @property
    def wanted(self) -> list[Die]:
        """The real dice that the round waits for."""
        return [die for closing in self.pending for die in closing.wanted]

    @property
    def blanks(self) -> list[Blank]:
        """The missing numbers that the round waits for."""
        return [blank for closing in self.pending for blank in closing.blanks]

    @property
    def done(self) -> list[Closing]:
        return [closing for closing in self.closings if closing.status == "done"]

    @property
    def spent(self) -> list[Die | Verdict]:
        """The dice and verdicts that resolved stages used, so that the next stage gets new ones."""
        return [used for done in self.done for rolls in (done.dice, done.verdicts) for used in rolls]

    def keep_terms(self, terms: Terms) -> int:
        """Stores the terms unless they are there already, and returns their index."""
        if terms not in self.terms:
            self.terms.append(terms)
        return self.terms.index(terms)

    def lock(self, stage: str) -> None:
        self.locked = list(dict.fromkeys([*self.locked, stage]))

    def turn_over(self, stage: str) -> None:
        for slip in self.slips.values():
            if slip.stage == stage:
                slip.face_up = True
