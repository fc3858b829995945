"""Pages that a step brings into the party's journal, and that undoing it takes out again."""

import dataclasses

from msgspec.structs import replace

from campaigns.engine.events import WARDEN, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.words import listed
from campaigns.journal import digest, notes, pages
from campaigns.journal.writing.links import Kind
from campaigns.table.models import Step
from campaigns.table.state import THE_WARDEN, TableState


class PageTracker:
    """Notices the pages that a step makes or reveals, so that Undo can take them back.

    Make one before the step names any page, and pass the step's outcome through `record_in`.
    """

    def __init__(self, state: TableState, *, aside: bool = False) -> None:
        """`aside` is as for `TableState.step`: while a scene runs, Undo passes over such a step."""
        self.can_undo = not (aside and state.board.scene)
        self.campaign = state.campaign
        self.was_secret = dict(state.campaign.pages.values_list("key", "secret"))
        self.notice = ""  # tells the Warden which secret pages have come out

    def place(self, *path: str) -> str:
        """Finds or makes a page for each place, inside the one before. Returns the last one's name."""
        found = None
        for name in filter(None, path):
            found = pages.refer(self.campaign, name, Kind.PLACE, within=found)
        return found.name if found else ""

    def record_in(self, outcome: Outcome) -> Outcome:
        """The outcome with the pages made or revealed since, and a warning if any was secret."""
        known = pages.visible(self.campaign, secrets=False)
        if not (
            keys := [key for key in known.values_list("key", flat=True) if self.was_secret.get(key, True)]
        ):
            return outcome
        introduced = list(known.filter(key__in=keys).defer("believed", "truth"))
        events = list(outcome.events)
        if revealed := [pages.with_other_names(page) for page in introduced if page.key in self.was_secret]:
            remedy = "Undo takes that back." if self.can_undo else "Edit a page to hide it again."
            self.notice = f"No longer secret: {listed(revealed)}. {remedy}"
            events.append(Event(WARDEN, self.notice))
            digest.refresh(self.campaign)
        is_new = {page.key: page.key not in self.was_secret for page in introduced}
        if events:
            events[0] = replace(events[0], data=events[0].data | {"introduced": is_new})
        return dataclasses.replace(outcome, events=events)


def places_around(state: TableState, name: str) -> list[str]:
    """The places that hold this one, innermost first. None is secret, since a step would reveal it."""
    if not (page := pages.named(state.campaign, name, secrets=False)):
        return []
    known = pages.visible(state.campaign, secrets=False).filter(kind=Kind.PLACE).only("name", "within")
    return [outer.name for outer in pages.surroundings(page, known.in_bulk())]


def take_back(state: TableState, step: Step, before: Board) -> None:
    """After an undo, deletes the pages that the step made and hides those that it revealed."""
    for is_new in [line.data["introduced"] for line in step.lines.all() if "introduced" in line.data]:
        made = [key for key in is_new if is_new[key]]
        # Hidden first, so that they no longer count as naming the pages that were made.
        notes.hide_again(state.campaign, [key for key in is_new if key not in made], since=step.created)
        notes.take_back(state.campaign, made, THE_WARDEN, nested=made)
        digest.refresh(state.campaign)
