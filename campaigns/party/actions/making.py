"""Making a character, a page at a time. The draft is on the board, so any screen can go on with it."""

from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature
from campaigns.engine.dice import TableDice
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused, at_field
from campaigns.party.gear_forms import sorted_entries
from campaigns.party.plugins import StartingMoney
from campaigns.party.recipes import can_be_made, recipe_of
from campaigns.party.rules.classes import MONEY
from campaigns.party.rules.making.draft import Draft, Page, draft_id, draft_of
from campaigns.party.rules.making.recipe import Recipe
from campaigns.table import registry, seating
from campaigns.table.actions.selection import down_events
from campaigns.table.actions.sheets import own_creature
from campaigns.table.forms import IdsField, NameField
from campaigns.table.registry import command
from campaigns.table.state import TableState

RULE = "characters#making-one"
_MOVED_ON = "That page has changed since you saw it. Here is how it stands."


def _unmade(state: TableState, viewer: Viewer, who: str) -> Creature:
    character = own_creature(state, viewer, who)
    if not can_be_made(character):
        raise Refused(f"{character.name} is already made. Edit the sheet to change it.")
    return character


def _keep(state: TableState, character: Creature, draft: Draft, recipe: Recipe[Any, Any]) -> None:
    """Stores the draft. The Warden and the player hear of each number that is new."""
    before = draft_of(state.board, character.id)
    was = before.rolled if before else {}
    new = [
        f"{recipe.label(key)} {roll.sum}" for key, roll in draft.rolled.items() if roll is not was.get(key)
    ]
    again = f", try {draft.tries}" if before and 1 < draft.tries != before.tries else ""
    text = f"Making {character.name}{again}: {'; '.join(new)}."
    events = [Event(character.owner, text, RULE)] if new else []
    state.step(f"Making {character.name}", Outcome(state.board.put(draft), events), aside=True)


class BeginForm(forms.Form):
    who = forms.CharField(required=False)
    name = NameField(required=False)  # of a new character, if there is no `who`
    how = forms.ChoiceField(choices=[(how, how) for how in ("roll", "random", "dice", "typed", "go_on")])
    tries = forms.IntegerField(required=False)  # as the sender saw it, so that a second tap is no reroll


@command("make_character", BeginForm, players=True)
def make_character(state: TableState, viewer: Viewer, form: BeginForm) -> None:
    who, how = form.cleaned_data["who"], form.cleaned_data["how"]
    character = _unmade(state, viewer, who) if who else _newcomer(state, viewer, form.cleaned_data["name"])
    draft = draft_of(state.board, character.id) or Draft(id=draft_id(character.id), name="a new character")
    if how != "go_on" and (form.cleaned_data["tries"] or 0) != draft.tries:
        raise Refused(_MOVED_ON)
    recipe = recipe_of(state)
    draft = replace(draft, put_aside=False, by_warden=viewer.is_warden, at_random=False)
    if how == "random":
        draft = recipe.at_random(draft, TableDice())
    elif how == "dice" or (how == "roll" and character.id in state.table.real_dice):
        draft = replace(draft, page=Page.REAL_DICE, by_hand=True, rolled={})
    elif how == "roll":
        draft = recipe.rolled_afresh(draft, TableDice())
    elif how == "typed":
        draft = replace(draft, page=Page.TYPED, by_hand=draft.by_hand or not draft.rolled)
    _keep(state, character, draft, recipe)


def _newcomer(state: TableState, viewer: Viewer, name: str) -> Creature:
    if not name:
        raise Refused("Give a name.", "name")
    if seat := next((seat for seat in state.seats if seat.id == viewer.seat), None):
        seating.check_may_take_more(state, seat)
    character = seating.add_character(state, name, seated=not viewer.is_warden)
    if seat:
        seating.hand_over(state, character, seat, announce=False)
    return character


class PageForm(forms.Form):
    who = forms.CharField()
    page = forms.CharField()
    tries = forms.IntegerField()

    def open(
        self, state: TableState, viewer: Viewer, *pages: Page
    ) -> tuple[Creature, Draft, Recipe[Any, Any]]:
        """Refuses unless the draft is as the sender saw it, and on one of these pages if any are named."""
        character, recipe = _unmade(state, viewer, self.cleaned_data["who"]), recipe_of(state)
        if (draft := draft_of(state.board, character.id)) is None:
            raise Refused(_MOVED_ON)
        page = recipe.page(draft)
        seen = self.cleaned_data["page"], self.cleaned_data["tries"]
        if seen != (page, draft.tries) or page not in (pages or Page):
            raise Refused(_MOVED_ON)
        return character, replace(draft, page=page), recipe


@command("making_numbers", PageForm, players=True)
def making_numbers(state: TableState, viewer: Viewer, form: PageForm) -> None:
    character, draft, recipe = form.open(state, viewer, Page.REAL_DICE, Page.TYPED)
    given = {throw.key: str(form.data.get(throw.key, "")) for throw in recipe.throws()}
    _keep(state, character, recipe.with_numbers(draft, given, TableDice()), recipe)


class ClassForm(PageForm):
    calling = forms.CharField(required=False)
    kindred = forms.CharField(required=False)


@command("making_class", ClassForm, players=True)
def making_class(state: TableState, viewer: Viewer, form: ClassForm) -> None:
    character, draft, recipe = form.open(state, viewer, Page.CLASS)
    draft = recipe.with_class(draft, form.cleaned_data["calling"], form.cleaned_data["kindred"], TableDice())
    _keep(state, character, draft, recipe)


class DetailsForm(PageForm):
    stat = forms.CharField(required=False)
    skills = IdsField(required=False)
    trauma = forms.CharField(required=False, max_length=limits.SHEET_LINE)
    face = forms.CharField(required=False)
    hp = forms.CharField(required=False)
    spells = forms.CharField(required=False, max_length=limits.NOTE)
    alignment = NameField(required=False)


@command("making_details", DetailsForm, players=True)
def making_details(state: TableState, viewer: Viewer, form: DetailsForm) -> None:
    character, draft, recipe = form.open(state, viewer, Page.DETAILS)
    calling = recipe.calling(draft)
    draft = recipe.with_details(draft, calling, form.cleaned_data, TableDice(), warden=viewer.is_warden)
    _keep(state, character, replace(draft, page=Page.GEAR), recipe)


class GearForm(PageForm):
    weapons = IdsField(required=False)
    other_weapons = forms.CharField(required=False, max_length=limits.NOTE)
    armour = NameField(required=False)
    shield = NameField(required=False)
    gear = forms.CharField(required=False, max_length=limits.NOTE)


@command("making_gear", GearForm, players=True)
def making_gear(state: TableState, viewer: Viewer, form: GearForm) -> None:
    character, draft, recipe = form.open(state, viewer, Page.GEAR)
    data = form.cleaned_data
    typed = [line for text in data["other_weapons"].splitlines() if (line := " ".join(text.split()))]
    with at_field("gear"):
        listed = list(sorted_entries(recipe.arms, data["gear"]))
    typed += [line for line, weapon in listed if weapon]
    if any(len(line) > limits.SHEET_LINE for line in (*data["weapons"], *typed)):
        raise Refused(f"A weapon's line can have at most {limits.SHEET_LINE} characters.", "other_weapons")
    worn = filter(None, (data["armour"], data["shield"]))
    draft = recipe.with_gear(
        draft, [*data["weapons"], *typed], [*worn, *(line for line, weapon in listed if not weapon)]
    )
    recipe.made(draft, character)  # which refuses a line that cannot be read
    _keep(state, character, replace(draft, page=Page.REVIEW), recipe)


class TurnForm(PageForm):
    to = forms.ChoiceField(choices=[(to, to) for to in (Page.CLASS, Page.DETAILS, Page.GEAR, "aside")])


@command("making_page", TurnForm, players=True)
def making_page(state: TableState, viewer: Viewer, form: TurnForm) -> None:
    character, draft, recipe = form.open(state, viewer)
    to = form.cleaned_data["to"]
    draft = (
        replace(draft, put_aside=True) if to == "aside" else replace(draft, page=Page(to), at_random=False)
    )
    _keep(state, character, draft, recipe)


@command("finish_making", PageForm, players=True)
def finish_making(state: TableState, viewer: Viewer, form: PageForm) -> None:
    character, draft, recipe = form.open(state, viewer, Page.REVIEW)
    made = recipe.made(draft, character)
    board = state.board.put(made).without(draft.id)
    events = [Event(EVERYONE, f"{made.name} is ready to play: {made.described}.", RULE, kind="seat")]
    if (money := draft.rolled.get(MONEY)) and money.value:
        paid = registry.only(StartingMoney).give(state, board, made.id, money.value)
        board, events = paid.board, [*events, *paid.events]
    events += down_events([(character, made)], EVERYONE)
    state.step(f"Finishing {made.name}", state.system.after_harm(state, Outcome(board, events)))
