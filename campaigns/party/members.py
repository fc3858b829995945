"""Who is in the party, who is here this session, and who can earn XP."""

from collections.abc import Collection

from django import forms

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.plugins import Attendance
from campaigns.party.rules import souls, xp
from campaigns.table import registry
from campaigns.table.state import TableState


def old_school(state: TableState) -> bool:
    return issubclass(state.system.creature, Adventurer)


def has_souls(state: TableState) -> bool:
    return old_school(state) and souls.tracked(state.campaign.system, state.campaign.rules)


def absentees(state: TableState) -> Collection[str]:
    return registry.only(Attendance).absent(state)


def attends(state: TableState, member: Creature) -> bool:
    """Whether a member is here this session, and so is ticked by default when the party shares something."""
    return member.present and member.id not in absentees(state)


def earners(state: TableState) -> list[tuple[str, str, bool, bool]]:
    """The id, name, whether a retainer and whether attending, of everyone who can earn XP."""
    return [
        (earner.id, earner.name, earner.retainer, attends(state, earner))
        for earner in xp.earners(state.board)
    ]


def due_a_level(state: TableState) -> list[Adventurer]:
    return xp.due(state.board, state.system.key)


def member(state: TableState, who: str) -> Creature:
    creature = state.board.get(who, Creature)
    if creature.side is not Side.PARTY:
        raise Refused("That is for members of the party.")
    return creature


class MemberForm(forms.Form):
    who = forms.CharField()

    def member(self, state: TableState) -> Creature:
        return member(state, self.cleaned_data["who"])
