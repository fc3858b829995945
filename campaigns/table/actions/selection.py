"""Changing the creatures that are ticked in the roster, one or a whole mob at a time."""

from collections.abc import Callable, Sequence

from django import forms
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, WARDEN, Audience, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.stories.deeds import Deed, actor, changes_by_hand, noting
from campaigns.engine.words import listed, roll_call
from campaigns.table.forms import IdsField
from campaigns.table.hand_edits import UNMOVED
from campaigns.table.state import TableState


class SelectionForm(forms.Form):
    who = IdsField()

    def creatures(self, state: TableState, viewer: Viewer) -> list[Creature]:
        ids = self.cleaned_data["who"]
        if not all(map(viewer.acts_for, ids)):
            raise Refused("You can change only your own character.")
        return [state.board.get(id, Creature) for id in ids]


def change_each(
    state: TableState,
    creatures: Sequence[Creature],
    change: Callable[[Creature], Creature],
    words: str,
    harm: str = "",
) -> None:
    """Applies `change` to each creature, all as one step.

    In the log, `words` follows their names. Only the Warden is told of those that are hidden.
    """
    changed = [change(creature) for creature in creatures]
    events = []
    for audience, hidden in ((EVERYONE, False), (WARDEN, True)):
        pairs = [(old, new) for old, new in zip(creatures, changed, strict=True) if old.hidden == hidden]
        moved = {
            new.name: now
            for old, new in pairs
            if not new.transient and (now := _changed_tracks(state, old, new))
        }
        ending = f", now at {moved.popitem()[1]}" if moved and len(pairs) == 1 else ""
        if pairs:
            text = f"{roll_call(old.name for old, _ in pairs)}: {words}{ending}."
            unmoved = [new.id for old, new in pairs if new == old]
            event = Event(audience, text, data={UNMOVED: unmoved} if unmoved else {})
            if raised := [new.name for old, new in pairs if old.down and not (new.down or new.transient)]:
                event = event if state.board.scene else _brought_round(event, raised)
            events.append(noting(event, *changes_by_hand(pairs)))
        events += [Event(audience, f"{name} is at {now}.") for name, now in moved.items()]
        events += down_events(pairs, audience)
    label = f"{words.capitalize()} ({label_names(creatures)})"
    outcome = Outcome(state.board.put(*changed), events, {"harm": harm})
    state.step(label, state.system.after_harm(state, outcome))


def _brought_round(event: Event, names: Sequence[str]) -> Event:
    """For the report, in which a fight may have left them down."""
    story = f"{listed(names)} {'was' if len(names) == 1 else 'were'} brought round."
    return replace(event, kind="story", data=event.data | {"story": story})


def down_events(pairs: Sequence[tuple[Creature, Creature]], audience: Audience) -> list[Event]:
    """Announces who has just gone down, given each creature before and after.

    A fight's summary may name this as its turning point.
    """
    if not (fell := [new for old, new in pairs if new.down and not old.down]):
        return []
    names = roll_call(creature.name for creature in fell)
    text = f"{names} {'is' if len(fell) == 1 else 'are'} down."
    event = Event(audience, text, tone="grave", kind="down", data={"name": names, "side": fell[0].side.value})
    return [noting(event, *(Deed("fall", actor(creature)) for creature in fell))]


def _changed_tracks(state: TableState, old: Creature, new: Creature) -> str:
    before, after = (state.system.vitals(state, creature).tracks for creature in (old, new))
    return listed(f"{track.label} {track.value} of {track.most}" for track in after if track not in before)


def label_names(creatures: Sequence[Creature]) -> str:
    """The names for a step's label, without hidden ones: everyone reads it if any event is public."""
    seen = [creature for creature in creatures if not creature.hidden] or creatures
    return roll_call(creature.name for creature in seen) if len(seen) <= 3 else f"{len(seen)} creatures"
