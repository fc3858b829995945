"""A Mothership round as it is resolved, and the checks that are made in it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.conditions import edge_for
from campaigns.engine.dice import Dice
from campaigns.engine.events import Event
from campaigns.engine.notation import Edge, net_edge
from campaigns.engine.pieces import Board
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.stories.deeds import Deed, noting_first
from campaigns.games.mothership.checks import Check, Grade, roll_check
from campaigns.games.mothership.spacers import (
    Spacer,
    after_check,
)


class Progress(Struct, frozen=True):
    """The round so far."""

    board: Board
    events: tuple[Event, ...] = ()
    shaken: frozenset[str] = frozenset()  # owe a Panic check
    exposed: frozenset[str] = frozenset()  # have fired, and get nothing from their cover

    def told(self, events: Iterable[Event]) -> "Progress":
        return replace(self, events=(*self.events, *events))

    def checked(
        self,
        who: str,
        title: str,
        check: Check,
        rule: str,
        then: str = "",
        card: ResultCard | None = None,
        deeds: Sequence[Deed] = (),
    ) -> "Progress":
        """Records a check, with its Stress and any Panic check that it leaves owing."""
        spacer, events = after_check(self.board.get(who, Spacer), title, check, rule, then, card)
        events = noting_first(events, *deeds)
        shaken = {who} if check.grade is Grade.CRITICAL_FAILURE and spacer.is_character else set()
        return replace(self, board=self.board.put(spacer), shaken=self.shaken | shaken).told(events)


def roll_under_conditions(
    spacer: Spacer, purpose: str, stat: str, dice: Dice, skill: int = 0, *edges: Edge
) -> tuple[Check, str]:
    """The check, and the note that names the conditions that changed it."""
    conditioned = edge_for(spacer, purpose, *spacer.roll_names(stat), chosen=net_edge(*edges))
    # Once one of each has met, no further edge counts.
    edge = Edge.NONE if {Edge.ADVANTAGE, Edge.DISADVANTAGE} <= set(edges) else conditioned.edge
    return roll_check(dice, spacer.id, purpose, spacer.stat(stat, dice), skill, edge), conditioned.note
