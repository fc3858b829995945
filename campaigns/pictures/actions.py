"""Showing, putting away, taking back and deleting.

Players may hear a step's label if it is undone, so no label has the Warden's name for anything.
"""

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import WARDEN, Audience, Event, Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.models import Campaign
from campaigns.pictures import library, showings
from campaigns.pictures.forms import AudienceForm, ItemForm, ShowForm, ShowTextForm
from campaigns.pictures.models import Passage, Picture
from campaigns.pictures.plugins import PictureUses
from campaigns.table import portraits, registry
from campaigns.table.models import Step
from campaigns.table.registry import command
from campaigns.table.state import TableState

Item = Picture | Passage


@command("show_item", ShowForm)
def show(state: TableState, viewer: Viewer, form: ShowForm) -> str | None:
    return _show(state, _find(state, form), _chosen(state, form))


@command("show_text", ShowTextForm)
def show_text(state: TableState, viewer: Viewer, form: ShowTextForm) -> str | None:
    text, campaign = form.cleaned_data["text"], state.campaign
    passage = campaign.passages.filter(text=text, caption="").first() or library.add_passage(campaign, text)
    return _show(state, passage, _chosen(state, form))


@command("put_away", ItemForm)
def put_away(state: TableState, viewer: Viewer, form: ItemForm) -> None:
    _put_away(state, _find(state, form))


def put_all_away(state: TableState) -> None:
    for showing in showings.on_the_screens(state):
        if item := library.find(state.campaign, showing.key):
            _put_away(state, item)


def _put_away(state: TableState, item: Item) -> None:
    if showings.audience_of(item.key, showings.on_the_screens(state)):
        line = Event(WARDEN, f"Put away: {item.name}.", kind=showings.PUT_AWAY, data={showings.KEY: item.key})
        _step(state, f"Putting away {_a(item)}", line)


@command("take_back_shown", ItemForm)
def take_back_shown(state: TableState, viewer: Viewer, form: ItemForm) -> str:
    return take_back(state, _find(state, form))


def take_back(state: TableState, item: Item) -> str:
    """Takes it from all who were shown it, and gives a notice for the Warden."""
    if (audience := showings.audience_of(item.key, showings.kept(state.campaign))) is None:
        return "Nobody has that."
    data = {showings.KEY: item.key}
    _step(
        state,
        f"Taking back {_a(item)}",
        Event(audience, f"The Warden takes back {_a(item)}.", kind=showings.TAKEN_BACK, data=data),
        Event(WARDEN, f"Taken back: {item.name}.", twin=audience.table),
    )
    elsewhere = uses(state.campaign, item)
    return f"Taken back. It is still in use: {listed(elsewhere)}." if elsewhere else "Taken back."


def delete(state: TableState, item: Item) -> None:
    item.delete()
    portraits.look_up(state)
    showings.refresh(state.campaign)


def after_undo(state: TableState, step: Step, before: Board) -> None:
    # Ours change no piece, which spares most other undos the queries.
    if step.changes == "[]":
        showings.refresh(state.campaign)


def uses(campaign: Campaign, item: Item) -> list[str]:
    return [use for plugin in registry.every(PictureUses) for use in plugin.find(campaign, item.key)]


def whom(board: Board, audience: Audience) -> str:
    names = (character.name for id in audience.characters if (character := board.find(id, Creature)))
    return "everyone" if audience.table else listed(names) or "someone who has left"


def _show(state: TableState, item: Item, chosen: tuple[str, ...]) -> str | None:
    audience = Audience(warden=False, table=not chosen, characters=chosen)
    text = item.text if isinstance(item, Passage) else ""
    for up in showings.on_the_screens(state)[-1:]:
        if (up.key, up.caption, up.text, up.characters) == (item.key, item.caption, text, chosen):
            return "That is being shown already."
    data = {showings.KEY: item.key, showings.CAPTION: item.caption, showings.TEXT: text}
    words = f"The Warden shows {'you ' if chosen else ''}{_a(item)}."
    _step(
        state,
        f"Showing {_a(item)}",
        # The tone keeps it off the Now tab, where the picture itself is.
        Event(audience, words, tone="slip", kind=showings.SHOWN, data=data),
        Event(WARDEN, f"Shown to {whom(state.board, audience)}: {item.name}.", twin=audience.table),
    )
    return None


def _step(state: TableState, label: str, *events: Event) -> None:
    state.step(label, Outcome(state.board, events))
    state.write_log()
    showings.refresh(state.campaign)


def _find(state: TableState, form: ItemForm) -> Item:
    if (item := library.find(state.campaign, form.cleaned_data["item"])) is None:
        raise Refused("That has been deleted.")
    return item


def _chosen(state: TableState, form: AudienceForm) -> tuple[str, ...]:
    """The characters to show it to, or none for everyone."""
    if form.cleaned_data["to"] == "everyone":
        return ()
    ticked = form.cleaned_data["who"]
    if chosen := tuple(character.id for character in characters(state.board) if character.id in ticked):
        return chosen
    raise Refused("Tick who is to see it.", "who")


def _a(item: Item) -> str:
    return "a picture" if isinstance(item, Picture) else "a passage"
