"""Casting from the sheet: the dialog, the commands, and the card of a spell that has to wait.

A spell that rolls dice is two steps, as a called roll is. Undoing the second leaves its dice as they fell,
for the Warden to amend or call off.
"""

from collections.abc import Iterator
from typing import NamedTuple

from django import forms
from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Blank, Die, TableDice, Wanted, chance
from campaigns.engine.events import EVERYONE, WARDEN, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spell_lines import what_it_does
from campaigns.games.old_school.spell_slots import spell_named
from campaigns.games.old_school.spells import Spell
from campaigns.journal.plugins import Unfinished
from campaigns.table.actions.amending import describe_roll
from campaigns.table.actions.real_dice import fill_blank
from campaigns.table.forms import IdsField, typed_face
from campaigns.table.panels.rolls import NumberInput, blank_input, die_input, one_for_each_mob
from campaigns.table.plugins import Request
from campaigns.table.records import RoundRecord
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.tokens import new_id
from combat.old_school.spell_sheet import own_caster
from combat.rules.old_school import castable, casting
from combat.rules.old_school.choices import state_of_health
from combat.rules.old_school.pending_spells import PendingSpell, casts_by_slip, resolve
from combat.rules.old_school.spell_fields import written_spell


def _castable(state: TableState, viewer: Viewer, who: str, name: str) -> tuple[Adventurer, Spell]:
    """The Warden can have anyone cast anything on their sheet, at any time."""
    caster = own_caster(state, viewer, who)
    if (spell := spell_named(caster, name)) is None:
        raise Refused("That spell is no longer on the sheet.")
    if caster.hidden:
        raise Refused("A hidden foe would be seen to cast. Show it first, or use the secret dice.")
    if not viewer.is_warden:
        if caster.down or caster.dead:
            raise Refused(f"{caster.name} is in no state to cast.")
        if casts_by_slip(state.board, caster):
            raise Refused("In a fight, cast it from your slip.")
        if reason := castable.why_not(caster, spell, state.campaign.rules):
            raise Refused(f"{name}: {reason}")
    return caster, castable.playable(spell)


def cast_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    who, _, name = argument.partition("/")
    caster, spell = _castable(state, viewer, who, name)
    here = [other for other in state.board.all(Adventurer) if other.present]
    here = [other for other in here if not (spell.damage and other.down)]
    here.sort(key=lambda other: (other.side is caster.side) == bool(spell.damage))
    rules = state.campaign.rules
    return {
        "id": who,
        "name": name,
        "does": ", ".join(filter(None, (what_it_does(spell, state.system.key), spell.effect))),
        "cost": castable.why_not(caster, spell, rules)
        or castable.cost_in_words(state.board, caster, spell, rules),
        "most": castable.most_targets(spell),
        "heals": bool(spell.healing),
        "targets": [(other.id, other.name, state_of_health(other)) for other in here],
    }


class CastForm(forms.Form):
    who = forms.CharField()
    spell = forms.CharField(strip=False)
    targets = IdsField(required=False)  # a blank one stands for someone who is not on the roster


@command("cast", CastForm, players=True)
def cast(state: TableState, viewer: Viewer, form: CastForm) -> str:
    data = form.cleaned_data
    caster, spell = _castable(state, viewer, data["who"], data["spell"])
    if spell.healing and not data["targets"]:
        raise Refused("Choose whom it heals.", "targets")
    targets = tuple(filter(None, data["targets"]))
    castable.check_targets(state.board, spell, targets, "targets")
    pending = PendingSpell(
        id=new_id(), name=spell.name, caster=caster.id, targets=targets, by_foe=caster.transient
    )
    # A change of mind takes the place of a spell that is still waiting.
    board = state.board.without(*(old.id for old in state.board.all(PendingSpell) if old.caster == caster.id))
    state.by_player = False  # The Warden's Undo must not pass over a spell.
    outcome, dice = _try(state, pending)
    if isinstance(outcome, Outcome) and not dice.rolled:
        return _show(state, viewer, pending, resolve(board, pending, dice, state.campaign.rules))
    state.step(f"Starting {_label(state, pending)}", Outcome(board.put(pending)))
    return _go_on(state, viewer, pending)


def _record(state: TableState, pending: PendingSpell) -> RoundRecord:
    return state.record(f"spell:{pending.id}")


def _try(state: TableState, pending: PendingSpell, *, roll: str = "") -> tuple[Outcome | Wanted, TableDice]:
    """Runs the rules with the faces so far. Of the rest, `roll` names those to roll: "app" or "all"."""
    record = _record(state, pending)
    dice = TableDice(
        record.faces,
        lambda who: not roll or (roll == "app" and who in state.table.real_dice),
        record.rulings,
    )
    try:
        return resolve(state.board, pending, dice, state.campaign.rules), dice
    except Wanted as wanted:
        return wanted, dice


def _go_on(state: TableState, viewer: Viewer, pending: PendingSpell, roll: str = "app") -> str:
    """Rolls what can be rolled, and shows the table unless something is awaited."""
    outcome, _ = _try(state, pending, roll=roll)
    if isinstance(outcome, Wanted):
        return f"{pending.name} waits for {'a missing number' if outcome.blanks else 'real dice'}."
    if state.campaign.review_first:
        return "" if viewer.is_warden else f"{pending.name} waits for the Warden."
    return _show(state, viewer, pending, outcome)


def _show(state: TableState, viewer: Viewer, pending: PendingSpell, outcome: Outcome) -> str:
    """Makes it a step, and returns the result in brief, since a phone's sheet does not show the log."""
    events = [replace(event, kind=event.kind or "roll") for event in outcome.events]
    state.step(_label(state, pending), Outcome(outcome.board, events))
    heard = (event for event in events if viewer.hears(event.audience))
    return " ".join(event.text for event in heard if event.rule != casting.SAVE_RULE)


def _label(state: TableState, pending: PendingSpell) -> str:
    return f"{state.board.get(pending.caster, Adventurer).name}'s {pending.name}"


class PendingForm(forms.Form):
    """Its other fields are named for the dice, numbers and outcomes that it gives."""

    id = forms.CharField()
    roll = forms.BooleanField(required=False)  # the app rolls any that are left empty

    def pending(self, state: TableState) -> PendingSpell:
        if (pending := state.board.find(self.cleaned_data["id"], PendingSpell)) is None:
            raise Refused("That spell has been cast or called off.")
        if state.board.get(pending.caster, Adventurer).hidden:
            raise Refused("Its caster is hidden.")
        return pending


@command("spell_faces", PendingForm, players=True)
def give_faces(state: TableState, viewer: Viewer, form: PendingForm) -> None:
    pending = form.pending(state)
    wanted, _ = _try(state, pending)
    if not isinstance(wanted, Wanted) or not any(own := _own_share(state, viewer, wanted)):
        raise Refused("Those dice are already in.")
    faces, given = _record(state, pending).faces, False
    for blank in own.blanks:
        if typed := typed_face(form, blank.key):
            fill_blank(state, blank, typed)
            given = True
    for die in own.dice:
        if typed := typed_face(form, die.key):
            faces[die.key], given = die.read(typed), True
        elif form.cleaned_data["roll"]:
            faces[die.key], given = chance.choice(die.faces), True
    if not given:
        raise Refused("Give the number first.", own.blanks[0].key if own.blanks else own.dice[0].key)
    state.by_player = False
    _go_on(state, viewer, pending, "all" if viewer.is_warden and form.cleaned_data["roll"] else "app")


class _Share(NamedTuple):
    dice: list[Die]
    blanks: list[Blank]


def _own_share(state: TableState, viewer: Viewer, wanted: Wanted) -> _Share:
    """What this viewer may give of all that is wanted."""
    return _Share(
        [die for die in wanted.dice if viewer.acts_for(die.who)],
        [blank for blank in wanted.blanks if viewer.acts_for(blank.who)],
    )


@command("show_spell", PendingForm)
def show_spell(state: TableState, viewer: Viewer, form: PendingForm) -> str:
    """Shows the table a draft. If the Warden has changed it, it is worked out again for them to read."""
    pending = form.pending(state)
    (outcome, dice), record = _try(state, pending), _record(state, pending)
    if isinstance(outcome, Wanted):
        raise Refused("It is still waiting for dice, or for a number.")
    if not _amend(record, dice, form):
        if form.data.get("amend"):
            raise Refused("Nothing is changed.")
        return _show(state, viewer, pending, outcome)
    told = EVERYONE if not state.campaign.review_first else WARDEN
    state.say(Event(told, f"The Warden amends {_label(state, pending)}."))
    return _go_on(state, viewer, pending)


def _amend(record: RoundRecord, dice: TableDice, form: PendingForm) -> bool:
    """Stores the faces and outcomes that the form changes, and returns whether there were any."""
    faces = {die: die.read(typed) for die in dice.rolled if (typed := typed_face(form, die.key))}
    faces = {die: face for die, face in faces.items() if face != record.faces[die.key]}
    for die, face in faces.items():
        record.faces[die.key] = face
        stale = f"{die.who}/{die.purpose}/"
        record.rulings = {key: value for key, value in record.rulings.items() if not key.startswith(stale)}
    rulings = {
        verdict.key: chosen
        for verdict in dice.judged
        if (chosen := form.data.get(verdict.key, "")) in verdict.choices and chosen != verdict.value
    }
    record.rulings |= rulings
    return bool(faces or rulings)


@command("call_off_spell", PendingForm)
def call_off(state: TableState, viewer: Viewer, form: PendingForm) -> None:
    pending = form.pending(state)
    label = _label(state, pending)
    event = Event(EVERYONE, f"The Warden calls off {label}. Nothing is spent.")
    state.step(f"Calling off {label}", Outcome(state.board.without(pending.id), [event]))


class SpellCard(Struct, frozen=True):
    id: str
    title: str
    wanted: list[NumberInput] = []  # missing numbers, and then real dice
    has_dice: bool = False
    draft: list[str] = []  # the rest is for the Warden, once nothing is wanted
    faces: list[NumberInput] = []
    verdicts: list[tuple[str, str, str, tuple[str, ...]]] = []  # key, label, value and choices


def cards(state: TableState, viewer: Viewer) -> list[SpellCard] | None:
    found = (_card(state, viewer, pending) for pending in state.board.all(PendingSpell))
    return [card for card in found if card] or None


def _card(state: TableState, viewer: Viewer, pending: PendingSpell) -> SpellCard | None:
    if (caster := state.board.find(pending.caster, Adventurer)) is None or caster.hidden:
        return None
    seen = [id for id in pending.targets if (other := state.board.find(id, Adventurer)) and other.present]
    title = f"{caster.name}: {written_spell(state.board, caster.id, pending.name, seen, '')}"
    outcome, dice = _try(state, pending)
    if isinstance(outcome, Wanted) and any(own := _own_share(state, viewer, outcome)):
        wanted = [blank_input(state, blank) for blank in one_for_each_mob(state, own.blanks)]
        return SpellCard(
            pending.id, title, wanted + [die_input(state, die) for die in own.dice], bool(own.dice)
        )
    if isinstance(outcome, Wanted) or not viewer.is_warden:
        return SpellCard(pending.id, title) if viewer.plays(caster.id) else None
    return SpellCard(
        pending.id,
        title,
        draft=[event.text for event in outcome.events if event.audience.warden],
        faces=[replace(die_input(state, die), value=str(dice.faces[die.key])) for die in dice.rolled],
        verdicts=[(v.key, describe_roll(state, v), v.value, v.choices) for v in dice.judged],
    )


def requests(state: TableState, viewer: Viewer) -> Iterator[Request]:
    for card in cards(state, viewer) or ():
        if card.wanted:
            yield Request(f"spell {card.id} numbers", "A spell waits for dice, or for a missing number.")
        elif card.draft:
            yield Request(f"spell {card.id} draft", "Show the table a spell, or call it off.")


def at_session_end(pending: PendingSpell, state: TableState) -> Unfinished | None:
    if state.board.find(pending.caster, Adventurer) is None:
        return None
    return Unfinished(f"{_label(state, pending)} is not yet cast. It waits.")
