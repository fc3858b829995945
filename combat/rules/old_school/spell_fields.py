"""A spell on a slip, under any initiative: what is offered, what is refused, and how it reads."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board
from campaigns.engine.prompts import Field, Option
from campaigns.engine.refusal import Refused
from campaigns.engine.words import roll_call
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spell_lines import spell_line
from campaigns.games.old_school.spell_slots import spell_named
from campaigns.games.old_school.spells import Spell
from combat.rules.old_school import castable, casting
from combat.rules.old_school.choices import Choices
from combat.rules.old_school.skirmish import name_of

ACTION = "spell"
_UNLISTED = Option("", "Another", "a scroll, a wand")


def spell_fields(caster: Adventurer, choices: Choices) -> tuple[Field, ...]:
    """The spell and its targets. Spells that are aimed alike share one list of targets."""
    spells = [castable.playable(spell) for spell in caster.spells if spell.name]
    options = [_option(caster, spell, choices) for spell in spells]
    options = sorted([*options, _UNLISTED], key=lambda option: bool(option.unavailable))
    aimed: dict[tuple[str, int | None], list[Spell]] = {}
    for spell in spells:
        kind = "healing" if spell.healing else "damage" if spell.damage else "save" if spell.save else ""
        aimed.setdefault((kind, castable.most_targets(spell)), []).append(spell)
    spoken = (spell.name for spell in spells if not (spell.damage or spell.healing))
    return (
        Field(
            "spell", "Spell", "one", tuple(options), (options[0].value,), ("action", ACTION), required=False
        ),
        *(_targets(caster, alike, choices) for alike in aimed.values()),
        Field("text", "What? (optional)", "text", when=("spell", _UNLISTED.value, *spoken)),
    )


def _option(caster: Adventurer, spell: Spell, choices: Choices) -> Option:
    rules = choices.scene.rules
    line, dice = spell_line(spell), spell.damage or (spell.healing and f"heals {spell.healing}")
    hint = " · ".join(filter(None, (dice, castable.cost_in_words(choices.board, caster, spell, rules))))
    note = line if spell.save or spell.effect else ""
    return Option(spell.name, spell.name, hint, castable.why_not(caster, spell, rules), note, meaning=line)


def _targets(caster: Adventurer, alike: Sequence[Spell], choices: Choices) -> Field:
    spell, when = alike[0], ("spell", *(spell.name for spell in alike))
    most, needed = castable.most_targets(spell), castable.needs_a_target(spell)
    if spell.healing:
        options = choices.patients(caster)
    elif spell.damage and most == 1:
        options = choices.opponents(caster)
    else:
        own = (replace(ally, hint="own side") for ally in choices.side_of(caster))
        options = (*choices.opponents(caster), *own)
    if most != 1:
        label = (f"Targets, up to {most}" if most else "Targets") + ("" if needed else " (optional)")
        return Field("targets", label, "many", options, when=when, required=needed)
    default = (options[0].value,) if len(options) == 1 else ()
    spread = "" if caster.is_character else "Spread them out"
    return Field("target", "Target", "one", options, default, when, spread=spread)


def check_spell(board: Board, caster: Adventurer, name: str, named: Sequence[str], rules: HouseRules) -> None:
    if (spell := spell_named(caster, name)) is None:
        raise Refused(f"{name} is not on the sheet.", "spell")
    if reason := castable.why_not(caster, spell, rules):
        raise Refused(f"{name}: {reason}", "spell")
    check_spell_aim(board, spell, named)


def check_spell_aim(board: Board, spell: Spell, named: Sequence[str]) -> None:
    spell = castable.playable(spell)
    field = "target" if castable.most_targets(spell) == 1 else "targets"
    if castable.needs_a_target(spell) and not named:
        raise Refused("Choose a target.", field)
    castable.check_targets(board, spell, named, field)


def written_spell(board: Board, who: str, name: str, named: Sequence[str], text: str) -> str:
    caster = board.find(who, Adventurer)
    spell = spell_named(caster, name) if caster else None
    whom = casting.aimed_words(spell, roll_call(name_of(board, id) for id in named))
    return f"Cast {name or 'a spell'}{whom}" + (f": {text}" if text else "")
