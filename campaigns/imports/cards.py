"""What the preview shows of each entry."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.engine.words import plural
from campaigns.imports import plugins
from campaigns.imports.adding import IN_THE_FIGHT, in_this_fight
from campaigns.imports.creatures import leader_name
from campaigns.imports.forms import LineForm
from campaigns.imports.leaders import leading
from campaigns.imports.previews import Line, Preview, obstacle
from campaigns.imports.readers.cells import label
from campaigns.imports.readers.corrections import LISTS, PROSE, TRACKS
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.table.state import TableState

_NOT_IN_SUMMARY = ("name", "kind", "count", "leader_name", "leader_morale", *PROSE)


@dataclass(frozen=True)
class Card:
    """One entry as the preview draws it."""

    form: LineForm
    summary: list[tuple[str, str]]
    doubts: list[tuple[str, str]]
    routine: str
    leader: str
    obstacle: str
    already: list[str]  # where it is already, such as "in the party"
    repeats: bool
    changes: list[str]  # what an update would do
    updates: str  # where an update would be made
    leads: str  # the name of the foes whom this one may lead
    leads_with: int | None  # their morale under this chief
    rolls: str  # the dice for hp


def _summary(form: LineForm) -> list[tuple[str, str]]:
    values = {name: form.initial[name] for name in form.cells if name not in _NOT_IN_SUMMARY}
    for track, maximum in TRACKS.items():
        if values.get(track) and (full := values.pop(maximum, "")) not in ("", values[track]):
            values[track] += f" of {full}"
    entry = form.line.entry
    values |= {name: ", ".join(thing.name for thing in getattr(entry, name)) for name in LISTS}
    rolls = ", ".join(roll.name for roll in entry.rolls)
    titled = [
        (str(form[name].label) if name in form.cells else label(name), value)
        for name, value in values.items()
    ]
    return [(title, value) for title, value in (*titled, ("Rolls", rolls)) if value]


def _followers(preview: Preview, line: Line) -> Entry | None:
    if line.may_lead is None or line.entry.kind is not Kind.FOE:
        return None
    return preview.lines[line.may_lead].entry


def cards_for(state: TableState, preview: Preview, forms: Sequence[LineForm]) -> list[Card]:
    plan_id = preview.source.plan_id
    places = [] if plan_id else [(Kind.FOE, IN_THE_FIGHT, in_this_fight(state), True)]
    kinds = {form.line.entry.kind for form in forms}
    stores = {kind: store for kind in kinds if (store := plugins.store_for(state, kind, plan_id))}
    places += [
        (kind, store.where, store.duplicate_test(state), store.repeats) for kind, store in stores.items()
    ]
    with_chief = {line.may_lead for line in preview.lines if line.ticked}
    cards = []
    for form in forms:
        entry = form.line.entry
        found = [
            (where, repeats)
            for kind, where, is_duplicate, repeats in places
            if kind is entry.kind and is_duplicate(entry)
        ]
        offers_leader = entry.kind is Kind.FOE and entry.leader_morale is not None
        store, followers = stores.get(entry.kind), _followers(preview, form.line)
        stored = store and store.where in dict(found) and not obstacle(state, entry)
        cards.append(
            Card(
                form=form,
                summary=_summary(form),
                doubts=[(label(doubt.field), doubt.text) for doubt in entry.doubts if not doubt.routine],
                routine=" ".join(doubt.text for doubt in entry.doubts if doubt.routine),
                leader=leader_name(entry)
                if offers_leader and int(form.prefix or 0) not in with_chief
                else "",
                obstacle=obstacle(state, entry),
                already=[where for where, _ in found],
                repeats=any(repeats for _, repeats in found),
                changes=store.changes(state, entry) if store and stored else [],
                updates=store.where if store else "",
                leads=plural(followers.name) if followers else "",
                leads_with=leading(entry, followers).morale if followers else None,
                rolls=entry.hit_dice if entry.kind is Kind.FOE else "",
            )
        )
    return cards
