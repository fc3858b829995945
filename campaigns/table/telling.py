"""Results that are told beat by beat. They become a step only with the last, so nothing can run ahead."""

from campaigns.engine.beats import beats_of
from campaigns.engine.events import Event
from campaigns.engine.refusal import Refused
from campaigns.models import Pace
from campaigns.table.current_stage import CurrentStage
from campaigns.table.records import Closing
from campaigns.table.state import TableState


class RevealInTheWay(Refused):
    """A change would rewrite beats that the table has already been told."""

    def __init__(self) -> None:
        super().__init__("That has to wait until the reveal is over.")


def goes_by_beat(state: TableState, current: CurrentStage, closing: Closing) -> bool:
    """By post no Warden is there to go on, and whoever acts at once should not have to wait for one."""
    campaign = state.campaign
    if campaign.pace != Pace.BY_BEAT or campaign.by_post or closing.prompt or current.is_side:
        return False
    return any(event.card and event.audience.table for event in closing.events)


def lies_face_down(current: CurrentStage) -> bool:
    """Whether the stage has slips that are still to be turned over."""
    slips = current.record.slips.values()
    return any(slip.stage == current.stage.key and not slip.face_up for slip in slips)


def has_more_to_tell(closing: Closing) -> bool:
    return closing.beats_told < len(beats_of(closing.events))


def told_events(closing: Closing) -> list[Event]:
    """The events that may be shown so far."""
    if closing.status != "telling":
        return closing.events
    return [event for beat in beats_of(closing.events)[: closing.beats_told] for event in beat]


def being_told(state: TableState) -> Closing | None:
    scene = state.board.scene
    pending = state.round_record(scene).pending if scene else []
    return next((closing for closing in pending if closing.status == "telling"), None)


class ToldSoFar:
    """What the table had been told before a change."""

    def __init__(self, state: TableState) -> None:
        self._board, self._closing = state.board, being_told(state)
        self._events = told_events(self._closing) if self._closing else []

    def check_unchanged(self, state: TableState) -> None:
        """The rules run again after each change to the board, which must not alter what was seen."""
        if (closing := self._closing) is None or state.board is self._board:
            return
        goes_on = closing.status == "done" or closing is being_told(state)
        if not goes_on or closing.events[: len(self._events)] != self._events:
            raise RevealInTheWay
