"""What has just happened, beside the round's own results: called checks, free rolls, a scene's end."""

from collections.abc import Iterable
from itertools import groupby, takewhile

from msgspec import Struct

from campaigns.engine.events import Role, Viewer
from campaigns.table.panels.log import StoredLine, is_gathering, tonight
from campaigns.table.panels.results import DrawnResult, drawn_lines
from campaigns.table.panels.scene import running
from campaigns.table.state import TableState

_MOST_PLAIN = 6
_MOST = 14
_ROLLS = ("check", "panic", "roll")


class Happening(Struct, frozen=True):
    """The lines of one change."""

    at: int
    drawn: list[DrawnResult]

    @property
    def has_roll(self) -> bool:
        return any(line.kind in _ROLLS for result in self.drawn for line in result.lines)


def latest(state: TableState, viewer: Viewer) -> list[Happening] | None:
    """The newest first. The Warden has the log in view, and so gets only rolls."""
    by_time = groupby(tonight(state, viewer), lambda stored: stored.line.at)
    changes = (_happening(state, at, change) for at, change in by_time)
    if viewer.role is Role.SCREEN and not state.board.scene and not state.once(is_gathering):
        ended = next(
            (stored.line.at for stored in tonight(state, viewer) if stored.line.kind == "summary"), 0
        )
        return _up_to(_MOST_PLAIN, list(takewhile(lambda change: change.at >= ended, changes)))
    if (last := next(changes, None)) is None:
        return None
    if last.has_roll:
        # When several people roll, one result must not replace another.
        return _up_to(_MOST, [last, *takewhile(lambda change: change.has_roll, changes)])
    if any(result.card for result in last.drawn):
        return [last]
    return None if viewer.is_warden or not last.drawn else [Happening(last.at, last.drawn[-_MOST_PLAIN:])]


def _happening(state: TableState, at: int, change: Iterable[StoredLine]) -> Happening:
    shown = state.once(_result_texts)
    kept = (
        (line, stored.card)
        for stored in change
        if (line := stored.line).tone not in ("heading", "slip")
        and line.text not in shown
        and not line.undone
    )
    return Happening(at, drawn_lines(kept))


def _up_to(most: int, changes: list[Happening]) -> list[Happening] | None:
    """The newest is kept whole if it has cards, since it is being told."""
    kept = []
    for change in changes:
        is_told = change is changes[0] and any(result.card for result in change.drawn)
        if drawn := change.drawn if is_told else change.drawn[: max(0, most)]:
            kept.append(Happening(change.at, drawn))
        most -= len(drawn)
    return kept or None


def _result_texts(state: TableState) -> set[str]:
    if (current := running(state)) is None:
        return set()
    return {event.text for closing in state.resolved(current) for event in closing.events}
