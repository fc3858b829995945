"""What an app can add to the table, by `registry.add`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from typing import TYPE_CHECKING, Any

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Role, Viewer
from campaigns.engine.house_rules import Setting
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome, Procedure
from campaigns.games.sheet_rolls import SheetRoll

if TYPE_CHECKING:
    from campaigns.models import Campaign
    from campaigns.table.models import Step
    from campaigns.table.sheet_forms import SheetForm, Vitals
    from campaigns.table.state import TableState

EVERY_SCREEN = dict.fromkeys(Role, "main")
WARDEN_AND_PLAYERS = dict.fromkeys((Role.WARDEN, Role.PLAYER), "main")


@dataclass(frozen=True, kw_only=True)
class ForGames:
    """Something that a campaign has only if it plays one of these games."""

    systems: tuple[str, ...] = ()  # all, if empty


@dataclass(frozen=True, kw_only=True)
class System:
    """A game: what its sheets hold, and how it fights."""

    key: str
    title: str
    theme: str
    creature: type[Creature]
    sheet_form: type[SheetForm]
    foe_form: type[SheetForm]
    vitals: Callable[[TableState, Any], Vitals]
    sheet: Callable[[TableState, Any], object]  # what a character's own player sees, for `sheet_template`
    sheet_template: str
    fights: tuple[str, ...]  # keys of procedures
    rolls: Callable[[Any], Mapping[str, SheetRoll]]  # what a creature can roll or be called on for, by key
    party_word: str = "party"
    foes_have_hp: bool = False  # so that each of a mob can be given its own
    # Adds what the game rolls when a change by hand has harmed someone.
    after_harm: Callable[[TableState, Outcome], Outcome] = lambda state, outcome: outcome
    # The types of damage that can be dealt by hand. `after_harm` gets the chosen one as the fact "harm".
    harms: tuple[str, ...] = ()
    # One tap deals each of these amounts, heals it, or gives that condition, to whoever is ticked.
    quick_damage: tuple[str, ...] = ("1", "2", "3", "4", "5", "6", "1d6")
    quick_healing: tuple[str, ...] = ("1", "2", "3", "4", "1d3", "1d6+1")
    quick_conditions: tuple[str, ...] = ("asleep", "held", "poisoned")
    roster_tools: str = ""  # a template of more buttons for those who are ticked on the Warden's roster
    party_tools: str = ""  # a template for the top of the Party dialog
    # The buttons of the free dice roller.
    dice: tuple[str, ...] = ("d3", "d4", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "d100")


@dataclass(frozen=True)
class PieceTypes:
    """Kinds of piece that a board may hold. A system's creature and a procedure's scene need no mention."""

    types: tuple[type[Piece], ...]


@dataclass(frozen=True)
class SideProcedure:
    """The rules of the side scenes whose `procedure` is this key. The app's own panel shows them."""

    key: str
    procedure: Procedure[Any, Any]


@dataclass(frozen=True)
class SceneTemplate:
    """The template that renders the `view` of the procedure with this key."""

    key: str
    template: str


@dataclass(frozen=True)
class ResultsLayout:
    """Draws the results of the procedure with this key in its own way, as the count track does.

    `arrange` gets the round's `Result`s, the latest first. The template has what it returns as `laid_out`.
    """

    key: str
    template: str
    arrange: Callable[[list[Any]], object]


@dataclass(frozen=True)
class PictureNames:
    """Gives the names of a campaign's pictures by key, the newest first. They are for the Warden alone."""

    find: Callable[[Campaign], Mapping[str, str]]


class ChangeKind(Enum):
    """The frequent changes that few panels can show. Only those panels are built again."""

    SLIP = "a face-down slip was written"
    PRESENCE = "a phone connected or left"
    TALK = "a line that everyone hears was said or taken back"
    WHISPER = "a whisper was sent, read or taken back"


@dataclass(frozen=True)
class Panel:
    """A part of the live screens. `build` lists what one viewer may see, or gives None to show nothing.

    The view must be plain data that msgspec can encode. The template gets `view`, `role` and `campaign_id`.

    With `reads`, each viewer's last view is used again until something that it names has changed. It names
    kinds of piece, and functions of the state whose values are compared. The viewer and the campaign's
    settings need no mention. A panel that reads the log, the time or the database should leave it out.
    """

    key: str
    build: Callable[[TableState, Viewer], object]
    template: str
    # "top", "menu", "main", "left", "right", "tools", or "tab" for a tab of its own. A player's laptop has no
    # tabs: it shows each under the sheet, or with the log if its slot is "talk", which is a tab on a phone.
    slots: Mapping[Role, str]
    order: int = 50
    title: str = ""  # of its tab
    follows: tuple[ChangeKind, ...] = ()  # which of those frequent changes can alter it
    own_slips: bool = False  # a face-down slip alters it only for the Warden and those whom the slip concerns
    reads: tuple[type[Piece] | Callable[[TableState], object], ...] | None = None


@dataclass(frozen=True)
class SheetPart(ForGames):
    """A section under a character's numbers, for their player and the Warden. The template gets `view`."""

    build: Callable[[TableState, Any], object]  # given the character; None shows nothing
    template: str
    order: int = 50  # under 20, it is in the first column of the Warden's dialog
    among_tools: bool = False  # it is one button, in the row at the foot of the sheet


@dataclass(frozen=True)
class Dialog:
    """Like a panel, but fetched only when someone opens it. `build` also gets the opener's argument."""

    key: str
    build: Callable[[TableState, Viewer, str], object]
    template: str
    players: bool = False


class ToolGroup(Enum):
    """The named groups of the console's tools, in their order."""

    DICE = "Dice"
    PLAYERS = "Players"
    CAMPAIGN = "Campaign"
    FIGHT = "Fight"
    SHIPS = "Ships"


@dataclass(frozen=True)
class Tool(ForGames):
    """A button among the console's tools, which opens the dialog with this key.

    It keeps its place in every scene, and is greyed out while it does not apply.
    """

    key: str
    label: str
    group: ToolGroup
    order: int = 50
    shortcut: str = ""
    folded: bool = True  # under "More tools"; the row that is always in view has room for six
    applies: Callable[[TableState], bool] = lambda state: True
    note: Callable[[TableState], str] = lambda state: ""  # a few words under the label, such as the date


@dataclass(frozen=True)
class Command:
    """Made by the `registry.command` decorator."""

    key: str
    run: Callable[[TableState, Viewer, Any], str | None]  # may return a notice for whoever sent it
    form: type[forms.Form]
    players: bool


@dataclass(frozen=True)
class Link(ForGames):
    """A page in a campaign's menu. Its URL takes the campaign's id."""

    title: str
    url_name: str
    order: int = 50
    players: bool = False
    warden: bool = True


@dataclass(frozen=True)
class Chapter(ForGames):
    """A section of the house-rules page."""

    title: str
    settings: tuple[Setting, ...]


@dataclass(frozen=True)
class LiveFile(ForGames):
    """A stylesheet or script module, under `static/`, for the live screens.

    The stylesheets are served joined, from another address, so a `url()` in one must not be relative.
    """

    path: str
    warden_only: bool = False  # so that it adds nothing to a phone's first visit


@dataclass(frozen=True)
class AfterChange:
    """Runs in the transaction of every change, once the table is saved. It must not change the board."""

    run: Callable[[TableState], None]


@dataclass(frozen=True)
class OnJoining:
    """Finds a place on the board for a character who has just joined the party."""

    run: Callable[[Board, Creature], Board]


@dataclass(frozen=True)
class AfterUndo:
    """Takes back what a step changed outside the board. It gets the board as it was before the undo."""

    run: Callable[[TableState, Step, Board], None]


@dataclass(frozen=True)
class UndoLimit:
    """Says whether a step made at that time is too old for Undo to offer between scenes."""

    excludes: Callable[[Campaign, datetime], bool]


@dataclass(frozen=True)
class Remark:
    """Something that was said outside the log, such as a note."""

    at: datetime
    by: str
    html: str  # already safe
    private: bool = False  # the table did not hear it
    key: str = ""  # by which an open page finds it again
    copies: tuple[str, ...] = ()  # keys of remarks of the same time that only repeat it


@dataclass(frozen=True)
class Remarks:
    """Adds to what a viewer missed: those later than a time that they may read, oldest first.

    It is read only as far as is shown, so `find` should be lazy. For a page that is open to notice a new
    remark, one of its panels must have that time in `data-at`.
    """

    find: Callable[[Campaign, Viewer, datetime], Iterable[Remark]]


@dataclass(frozen=True)
class Request:
    """Something that is asked for. It is sent once for its key, and withdrawn if it is met before then."""

    key: str
    text: str  # a sentence; blank if only the reminder is to be sent
    reminder: str = ""  # its words when the deadline is near, if a deadline applies to it
    deadline: datetime | None = None
    is_news: bool = False  # what the viewer missed holds it already, so it is not listed under that


@dataclass(frozen=True)
class Requests:
    """What an app waits for from one viewer, outside the scene. The table screen stands for Discord.

    They are listed under what the viewer missed, and sent as notifications, so they must hold no secret.
    """

    find: Callable[[TableState, Viewer], Iterable[Request]]
    # Tells the home page, with no query, to load a table that has no scene and ask what its Warden owes.
    awaits_warden: Callable[[Campaign], bool] = lambda campaign: False
    awaited_pieces: tuple[type[Piece], ...] = ()  # as does a piece of one of these types on its board


@dataclass(frozen=True)
class SecretKeepers:
    """Finds the ids of the characters whose players have written something that the table may not read."""

    find: Callable[[TableState], set[str]]


@dataclass(frozen=True)
class Job:
    """Work that `facedown serve` does in the background, on a thread of its own.

    `run` does a short batch of what is due, and gives the time when more will be, or None. It runs at
    start-up, at that time, and after `jobs.wake(key)`. Every process runs it, so it must claim its work in a
    transaction.
    """

    key: str
    run: Callable[[], datetime | None]
    every: float = 30  # the longest rest in seconds, which finds work that another process has left
