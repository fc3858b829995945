"""Granting a level, and a player's own roll for its hit points."""

from functools import partial
from typing import Any

from django import forms

from campaigns.engine.events import WARDEN, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused, at_field
from campaigns.engine.sheet_entries import OwnRoll
from campaigns.games.old_school.adventurers import Adventurer, descends
from campaigns.games.old_school.class_numbers import (
    read_attack,
    read_chance,
    read_die,
    read_saves,
    read_slots,
)
from campaigns.games.old_school.classes import LARGEST_DIE, MOST_LEVELS, MOST_XP, AdventurerClass, Level
from campaigns.party.fields import CountField, ReadField
from campaigns.party.rules import levels, xp
from campaigns.party.rules.classes import AdventurerClasses
from campaigns.table.actions.sheets import WhoForm, own_creature
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.table.undo import step_dice


class NextLevelForm(WhoForm):
    level = forms.IntegerField()  # the level being granted, so that a second tab cannot grant the next
    face = CountField(LARGEST_DIE)

    def character(self, state: TableState) -> Adventurer:
        character = state.board.get(self.cleaned_data["who"], Adventurer)
        if self.cleaned_data["level"] != character.level + 1:
            raise Refused(f"{character.name} is now level {character.level}.")
        if not 0 <= character.level < MOST_LEVELS:
            raise Refused(f"Levels run from 1 to {MOST_LEVELS}.")
        return character

    def thrown(self, state: TableState, character: Adventurer, die: int) -> levels.Gain:
        if (face := self.cleaned_data["face"]) is None:
            return levels.hit_points(character, die, step_dice(state))
        return levels.hit_points_by_hand(character, die, face)


@command("roll_hit_points", NextLevelForm, players=True)
def roll_hit_points(state: TableState, viewer: Viewer, form: NextLevelForm) -> None:
    own_creature(state, viewer, form.cleaned_data["who"])
    character, classes = form.character(state), AdventurerClasses(state.board, state.system.key)
    if levels.own_roll(state.board, character):
        raise Refused("Those hit points are already rolled.")
    if not (viewer.is_warden or xp.is_due(character, classes)):
        raise Refused(f"{character.name} has not the XP for that level yet.")
    if not (die := levels.die_to_roll(character, classes.of(character))):
        raise Refused("There is no Hit Die to roll. The Warden gives these hit points.")
    outcome = levels.keep_roll(state.board, character, form.thrown(state, character, die))
    state.step(f"{character.name}'s hit points", outcome, aside=True)


class LevelForm(NextLevelForm):
    hp = CountField(999)
    next_level = CountField(MOST_XP, 1)
    roll = forms.BooleanField(required=False)  # the hit points, unless they are given
    by_class = forms.BooleanField(required=False)
    # What the class lacks. Its skills come as "skill-NAME".
    die = ReadField(read_die)
    attack = forms.CharField(required=False, max_length=20)
    saves = ReadField(read_saves, ())
    slots = ReadField(read_slots)

    def given(self, calling: AdventurerClass, descending: bool) -> Level:
        data = self.cleaned_data
        attack = self._read("attack", partial(read_attack, thac0=descending))
        last = levels.lacking(calling, data["level"]).rolls
        read: list[OwnRoll | None] = [
            self._read(f"skill-{roll.name}", partial(read_chance, roll.name, like=roll)) for roll in last
        ]
        # Once any skill is given, one that is left blank stays as it was.
        rolls = tuple(new or old for new, old in zip(read, last, strict=True)) if any(read) else ()
        return Level(data["level"], attack=attack, saves=data["saves"], slots=data["slots"], rolls=rolls)

    def _read(self, name: str, read: Any) -> Any:
        text = str(self.data.get(name, "")).strip()
        with at_field(name):
            return read(text) if text else None


@command("level_up", LevelForm)
def level_up(state: TableState, viewer: Viewer, form: LevelForm) -> None:
    data, character, board = form.cleaned_data, form.character(state), state.board
    classes, descending = AdventurerClasses(board, state.system.key), descends(state.campaign.rules)
    remembered = []
    calling = known = levels.class_to_fill_in(character, classes)
    if known:
        calling = levels.filled_in(known, form.given(known, descending), data["die"], data["next_level"])
        if calling != known:
            board = board.put(classes.keeping(calling, offered=False))
            text = f"The numbers that you gave are kept for the next {calling.name}."
            remembered.append(Event(WARDEN, text, levels.RULE))
    outcome = levels.level_up(
        board,
        character.id,
        data["next_level"],
        _gain(state, form, character, calling),
        calling=calling if data["by_class"] else None,
        game=state.system.key,
        descending=descending,
    )
    state.step(f"{character.name}'s level", Outcome(outcome.board, [*outcome.events, *remembered]))


def _gain(
    state: TableState, form: LevelForm, character: Adventurer, calling: AdventurerClass | None
) -> levels.Gain | None:
    """What the Warden typed comes first, then the player's own roll, then the class's way."""
    data, die = form.cleaned_data, levels.die_to_roll(character, calling)
    if data["hp"] is not None:
        return levels.Gain(data["hp"])
    if data["face"] is not None and die:
        return form.thrown(state, character, die)
    if own := levels.own_roll(state.board, character):
        return own
    if not (data["roll"] and calling):
        return None
    return form.thrown(state, character, die) if die else levels.Gain(calling.at(data["level"]).fixed_hp or 0)
