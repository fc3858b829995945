"""Where the other apps plug in. Each fills these from its `register` module when Django starts."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Role, Viewer
from campaigns.engine.house_rules import Setting
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome, Procedure

if TYPE_CHECKING:
    from campaigns.party.sheets import SheetForm, Vitals
    from campaigns.table.live import Live
    from campaigns.table.models import Step
    from campaigns.table.piece_models import PieceModel


@dataclass(frozen=True, kw_only=True)
class System:
    """A game: what its sheets hold, and how it fights."""

    key: str
    title: str
    theme: str
    creature: type[Creature]
    sheet_form: type[SheetForm]
    foe_form: type[SheetForm]
    vitals: Callable[[Live, Any], Vitals]
    sheet: Callable[[Live, Any], object]  # what a character's own player sees, for `sheet_template`
    sheet_template: str
    fights: tuple[str, ...]  # keys of procedures
    checks: Mapping[str, str]  # what the Warden can call for: the sheet's field, and its title
    # Adds what the game rolls when a change by hand has harmed someone.
    after_harm: Callable[[Live, Outcome], Outcome] = lambda live, outcome: outcome
    # The roller's buttons.
    dice: tuple[str, ...] = ("d3", "d4", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "d100")


class Minor(Enum):
    """The frequent changes that few panels can show. Only those panels are built again."""

    SLIP = "a face-down slip was written"
    PRESENCE = "a phone connected or left"


@dataclass(frozen=True, kw_only=True)
class Panel:
    """A part of the live screens. `build` lists what one viewer may see, or gives None to show nothing.

    The view must be plain data that msgspec can encode. The template gets `view`, `role` and `campaign_id`.
    """

    key: str
    template: str
    build: Callable[[Live, Viewer], object]
    slots: Mapping[Role, str]  # "top", "main", "left", "right", or "tab" for a tab of its own
    order: int = 50
    title: str = ""  # of its tab
    follows: tuple[Minor, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Dialog:
    """Like a panel, but fetched only when someone opens it. `build` also gets the opener's argument."""

    key: str
    template: str
    build: Callable[[Live, Viewer, str], object]
    players: bool = False


@dataclass(frozen=True)
class Command:
    run: Callable[[Live, Viewer, Any], str | None]  # may return a notice for whoever sent it
    form: type[forms.Form]
    players: bool


@dataclass(frozen=True, kw_only=True)
class Link:
    """A page in a campaign's menu. Its URL takes the campaign's id."""

    title: str
    url_name: str
    order: int = 50
    players: bool = False
    systems: tuple[str, ...] = ()  # all, if empty


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """A section of the house-rules page."""

    title: str
    settings: tuple[Setting, ...]
    systems: tuple[str, ...] = ()  # all, if empty


@dataclass(frozen=True, kw_only=True)
class Demo:
    key: str
    name: str
    system: str


piece_types: list[type[Piece]] = []
piece_models: list[type[PieceModel]] = []
systems: dict[str, System] = {}
procedures: dict[str, Procedure[Any, Any]] = {}
scene_templates: dict[str, str] = {}
panels: dict[str, Panel] = {}
dialogs: dict[str, Dialog] = {}
commands: dict[str, Command] = {}
links: list[Link] = []
chapters: list[Chapter] = []
_live_files: dict[str, tuple[str, ...]] = {}
demos: dict[str, Demo] = {}
demo_parts: list[tuple[str, int, Callable[[Live], None]]] = []
# For what a step changed outside the board. Each gets the step, and the board as it was before the undo.
after_undo: list[Callable[[Live, Step, Board], None]] = []
# Each gives the ids of the characters whose players have written something that the table may not read.
secret_keepers: list[Callable[[Live], set[str]]] = []

F = TypeVar("F", bound=forms.Form)
Handler = Callable[["Live", Viewer, F], str | None]


def add_pieces(*types: type[Piece]) -> None:
    piece_types.extend(kind for kind in types if kind not in piece_types)


def add_models(*models: type[PieceModel]) -> None:
    """A piece that none of them holds is kept on the table's own row."""
    piece_models.extend(models)


def add_system(system: System) -> None:
    systems[system.key] = system
    add_pieces(system.creature)


def add_procedure(procedure: Procedure[Any, Any], template: str = "") -> None:
    """`template` draws the procedure's `view`."""
    procedures[procedure.key] = procedure
    scene_templates[procedure.key] = template
    add_pieces(procedure.scene_type)


def add_panel(panel: Panel) -> None:
    panels[panel.key] = panel


def add_dialog(dialog: Dialog) -> None:
    dialogs[dialog.key] = dialog


def add_link(link: Link) -> None:
    links.append(link)
    links.sort(key=lambda one: one.order)


def links_for(system: str, *, warden: bool) -> list[Link]:
    return [link for link in links if (warden or link.players) and system in (link.systems or (system,))]


def add_chapter(chapter: Chapter) -> None:
    chapters.append(chapter)


def chapters_for(system: str) -> list[Chapter]:
    return [chapter for chapter in chapters if system in (chapter.systems or (system,))]


def add_live_file(path: str, systems: tuple[str, ...] = ()) -> None:
    """A stylesheet or script module, under `static/`, for the live screens of these games or of all."""
    _live_files[path] = systems


def live_files(system: str, ending: str) -> list[str]:
    return [
        path for path, only in _live_files.items() if path.endswith(ending) and system in (only or (system,))
    ]


def add_demo(demo: Demo) -> None:
    demos[demo.key] = demo


def add_demo_part(demo: str, fill: Callable[[Live], None], order: int = 50) -> None:
    demo_parts.append((demo, order, fill))


def command(name: str, form: type[F], *, players: bool = False) -> Callable[[Handler[F]], Handler[F]]:
    """Makes a function something that the table can be told to do. Only the Warden may, unless `players`."""

    def register(run: Handler[F]) -> Handler[F]:
        if name in commands:
            raise ValueError(f"Two commands are called {name}.")
        commands[name] = Command(run, form, players)
        return run

    return register
