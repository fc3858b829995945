"""What a phone and the console show of making a character."""

from typing import Any

from campaigns.engine.creatures import Creature, party
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.games.gear import label
from campaigns.games.old_school.adventurers import shown_ac
from campaigns.games.old_school.arms import name_key
from campaigns.games.old_school.kit import usual_item
from campaigns.party import level_views
from campaigns.party.members import due_a_level
from campaigns.party.recipes import can_be_made, is_blank, recipe_of
from campaigns.party.rules.classes import MONEY
from campaigns.party.rules.making.draft import Draft, Page, draft_of
from campaigns.party.rules.making.recipe import Recipe
from campaigns.table.state import TableState

SUITS = ("Leather armour", "Chain mail", "Plate mail")
SHIELD = "Shield"
_MOST_OFFERED = 8


def _open_draft(state: TableState, character: Creature) -> Draft | None:
    draft = draft_of(state.board, character.id)
    return draft if draft and not draft.put_aside and can_be_made(character) else None


def _offer(state: TableState, character: Creature) -> object:
    draft = draft_of(state.board, character.id)
    return {"id": character.id, "name": character.name, "tries": draft.tries if draft else 0}


def on_phone(state: TableState, viewer: Viewer) -> object:
    own, quiet = state.played_by(viewer), state.board.scene is None
    drafts = {character.id: _open_draft(state, character) for character in own}
    view = {
        "drafts": [_draft(state, character, draft) for character in own if (draft := drafts[character.id])],
        "offers": [
            _offer(state, character)
            for character in own
            if quiet and not drafts[character.id] and is_blank(character)
        ],
        "levels": [
            level_views.next_level(state, character)
            for character in (state.once(due_a_level) if quiet else ())
            if viewer.plays(character.id)
        ],
        "anew": all(character.dead for character in own),
    }
    return view if any(view.values()) else None


def on_console(state: TableState, viewer: Viewer) -> object:
    """In a scene, only what the Warden is making."""
    quiet, drafts, blank = state.board.scene is None, [], []
    for character in party(state.board):
        if draft := _open_draft(state, character):
            drafts += [_draft(state, character, draft)] if quiet or draft.by_warden else []
        elif quiet and character.is_character and is_blank(character) and not state.seats_of(character.id):
            blank.append(_offer(state, character))
    return {"drafts": drafts, "blank": blank[-_MOST_OFFERED:]} if drafts or blank else None


def sheet_part(state: TableState, character: Creature) -> object:
    return _offer(state, character) if can_be_made(character) else None


def _draft(state: TableState, character: Creature, draft: Draft) -> object:
    recipe = state.once(recipe_of)
    page, problem = recipe.page(draft), ""
    try:
        body = _review(recipe, draft, character) if page is Page.REVIEW else None
    except Refused as refusal:
        # A line of gear that was read when it was typed, but not since the armoury changed.
        body, problem = None, refusal.message
    return {
        "id": character.id,
        "name": character.name,
        "page": page,
        "tries": draft.tries,
        "by_warden": draft.by_warden,
        "at_random": draft.at_random,
        "calling": draft.calling,
        "key": name_key(draft.calling) if page is Page.DETAILS else "",
        "old_school": recipe.OLD_SCHOOL,
        "rolled": [
            (throw.label, roll.value, recipe.score_note(throw.key, roll.value), roll.faces[:6], throw.added)
            for throw in recipe.throws()
            if (roll := draft.rolled.get(throw.key))
        ],
        "problem": problem,
        "body": body if page is Page.REVIEW else _page(state, recipe, draft, page),
    }


def _page(state: TableState, recipe: Recipe[Any, Any], draft: Draft, page: Page) -> object:
    match page:
        case Page.CLASS:
            return {
                "classes": [recipe.class_choice(draft, calling) for calling in recipe.classes.offered()],
                "kindreds": recipe.kindred_choices(),
                "kindred": draft.kindred,
            }
        case Page.DETAILS:
            return recipe.details(draft, recipe.calling(draft))
        case Page.GEAR:
            return _gear(state, recipe, draft)
    return [
        (throw.key, throw.label, throw.in_hand, "")
        if page is Page.REAL_DICE
        else (throw.key, throw.label, "", roll.value if (roll := draft.rolled.get(throw.key)) else "")
        for throw in recipe.throws()
    ]


def _gear(state: TableState, recipe: Recipe[Any, Any], draft: Draft) -> object:
    suits = SUITS if recipe.OLD_SCHOOL else ()
    suit = next((line for line in draft.gear if line in suits), "")
    shield = recipe.OLD_SCHOOL and SHIELD in draft.gear
    rest = list(draft.gear)
    for ticked in filter(None, (suit, SHIELD if shield else "")):
        rest.remove(ticked)
    return {
        "stock": [(name, line, name in draft.weapons) for name, line in recipe.arms.stock],
        "other_weapons": "\n".join(line for line in draft.weapons if not recipe.arms.stocked(line)),
        "suits": [(name, shown_ac(usual_item(name).armour or 0, state.campaign.rules)) for name in suits],
        "suit": suit,
        "shield": shield,
        "gear": "\n".join(rest),
    }


def _review(recipe: Recipe[Any, Any], draft: Draft, character: Creature) -> object:
    made = recipe.made(draft, character)
    numbers, lists = recipe.summary(made)
    money = draft.rolled.get(MONEY)
    lists += [
        ("Weapons", ", ".join(f"{weapon.name} {weapon.damage}" for weapon in made.weapons)),
        ("Gear", ", ".join(map(label, made.items))),
        (recipe.label(MONEY), f"{money.value:,}" if money else ""),
    ]
    return {
        "who": made.described,
        "numbers": numbers,
        "lists": [entry for entry in lists if entry[1]],
        "reminder": recipe.reminder(draft, recipe.calling(draft)),
    }
