"""The preview of an import: what was read, kept as a draft while the Warden corrects it."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

import msgspec
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from campaigns.games.mobs import Mob
from campaigns.games.old_school.adventurers import descends, save_names
from campaigns.imports import plugins
from campaigns.imports.creatures import GAMES, for_play, mob
from campaigns.imports.leaders import mobs_to_lead
from campaigns.imports.models import Draft
from campaigns.imports.readers.building import doubted
from campaigns.imports.readers.entries import Context, Doubt, Entry, Game, Kind, Reading
from campaigns.table.state import TableState

KEPT_FOR = timedelta(days=1)
MOST_DRAFTS = 5
PAGE = 25


class Line(Struct, omit_defaults=True):
    """One entry of a preview, with the Warden's choices for it."""

    entry: Entry
    ticked: bool = True
    with_leader: bool = False
    again: bool = False  # add it even though it is there already
    update: bool = False  # update what is there already
    roll_hp: bool = False
    may_lead: int | None = None  # the index of the line whose chief this seems to be
    leads: bool = False

    @property
    def needs_checking(self) -> bool:
        """Whether it has a doubt for the Warden to check.

        A lone AC is not one, as one button settles them all.
        """
        return any(not doubt.routine and doubt.other is None for doubt in self.entry.doubts)


class Source(Struct, frozen=True):
    """What was sent in the import box, so that the Warden can start again from it."""

    text: str = ""
    purpose: str = ""
    plan_id: str = ""  # of the prepared fight that foes are for


class Preview(Struct):
    lines: list[Line]
    remarks: tuple[str, ...]
    source: Source = Source()

    @property
    def has_lone_ac(self) -> bool:
        return any(doubt.other is not None for line in self.lines for doubt in line.entry.doubts)

    def turn_lone_ac(self) -> None:
        """Takes the other reading of each AC that could be either kind."""
        for line in self.lines:
            for doubt in (doubt for doubt in line.entry.doubts if doubt.other is not None):
                rest = tuple(kept for kept in line.entry.doubts if kept is not doubt)
                line.entry = replace(line.entry, ac=doubt.other, doubts=rest)


def context_of(state: TableState, expected: Kind | None = None) -> Context:
    return Context(
        descending=descends(state.campaign.rules),
        coinage=plugins.coinage(state),
        save_letters="".join(name[0] for name in save_names(state.system.key).values()),
        expected=expected,
        armoury=plugins.armoury(state),
    )


def game_of(state: TableState) -> Game:
    return GAMES[state.system.creature]


def mob_of(state: TableState, entry: Entry) -> Mob:
    return mob(entry, game_of(state), plugins.armoury(state))


def obstacle(state: TableState, entry: Entry) -> str:
    """Why this campaign has no place for the entry, if it has none."""
    if entry.kind in (Kind.CHARACTER, Kind.FOE) and entry.game is not game_of(state):
        game = "Mothership" if entry.game is Game.MOTHERSHIP else "an old-school game"
        return f"Its numbers are for {game}, and this campaign plays {state.game_title}."
    if entry.kind is not Kind.FOE and not plugins.store_for(state, entry.kind):
        return f"A campaign of {state.game_title} has no place for {entry.kind}s."
    return ""


def _with_namesakes(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Adds a doubt to each entry named like an earlier one. Only treasure can have two of a name."""
    seen = set()
    for entry in entries:
        key = (entry.kind, entry.name.casefold())
        if key in seen and entry.kind is not Kind.ITEM:
            entry = doubted(
                entry, [Doubt("name", "An earlier one has the same name. Rename it to keep both.")]
            )
        seen.add(key)
        yield entry


def start_draft(state: TableState, reading: Reading, source: Source) -> Draft:
    drafts = Draft.objects.filter(campaign=state.campaign).order_by("-created")
    Draft.objects.filter(id__in=list(drafts.values_list("id", flat=True)[MOST_DRAFTS - 1 :])).delete()
    Draft.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    entries = _with_namesakes(for_play(entry, game_of(state)) for entry in reading.entries)
    lines = [Line(entry, ticked=not obstacle(state, entry)) for entry in entries]
    order = list(range(len(lines)))
    if len(lines) > PAGE:  # nobody reads every page of a whole bestiary
        order.sort(key=lambda index: not lines[index].needs_checking)
    for chief, followers in mobs_to_lead([line.entry for line in lines]).items():
        lines[chief].may_lead = order.index(followers)
    draft = Draft(campaign=state.campaign)
    save_preview(draft, Preview([lines[index] for index in order], reading.remarks, source))
    return draft


def read_preview(draft: Draft) -> Preview:
    return msgspec.json.decode(draft.preview, type=Preview)


def save_preview(draft: Draft, preview: Preview) -> None:
    draft.preview = msgspec.json.encode(preview).decode()
    draft.save()
