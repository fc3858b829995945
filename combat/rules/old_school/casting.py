"""Casting a spell: the roll to cast, the saves against it, and its damage or healing."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.conditions import edge_for
from campaigns.engine.creatures import Side, named_target
from campaigns.engine.dice import Dice, Total
from campaigns.engine.events import EVERYONE, Event, half_secret
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.notation import Edge
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.result_cards import ResultCard, Throw, kept_of
from campaigns.engine.sheet_entries import Effect
from campaigns.engine.stories.deeds import Deed, actor, noting, noting_first
from campaigns.engine.words import roll_call, ruled
from campaigns.games.old_school.adventurers import SAVES, Adventurer
from campaigns.games.old_school.spell_slots import spell_named, with_spell
from campaigns.games.old_school.spells import Spell
from combat.rules.old_school import blows, cards, lasting_spells, settings
from combat.rules.old_school.abilities import Bonus, bonus_from, casting_bonus
from combat.rules.old_school.castable import (
    most_targets,
    needs_a_target,
    number_to_cast,
    paid_for,
    playable,
    rolls_to_cast,
)

RULE = "old-school#spells"
ROLL_RULE = "old-school#roll-to-cast"
SAVE_RULE = "old-school#saves"
MOST_SAVES_DRAWN = 6

Landing = Callable[[Adventurer, int, int], Adventurer]  # a fighter as some harm and healing leave them


def _landed(fighter: Adventurer, harm: int, healing: int) -> Adventurer:
    return fighter.healed(healing).hurt(harm)


class Casting(StrEnum):
    HOLDS = "cast"
    FAILS = "fails"


class Save(StrEnum):
    MADE = "saved"
    FAILED = "failed"


class Worked(Struct, frozen=True):
    """What a casting comes to. It changes no sheet until it lands, since a count's effects land together."""

    events: tuple[Event, ...]
    spent: Spell | None = None  # as the casting leaves it on the sheet
    harm: dict[str, int] = {}
    healing: dict[str, int] = {}
    lasting: dict[str, Effect] = {}  # the condition that counts it down, by who bears it
    for_the_warden: bool = False  # it does something that the app does not work out


def work_out(
    board: Board,
    caster: Adventurer,
    name: str,
    named: Sequence[str],
    dice: Dice,
    rules: HouseRules,
    *,
    hurt_first: bool = False,
    landed: Landing = _landed,
) -> Worked:
    """Rolls for a spell. With nobody named, its dice are rolled and left for the Warden to apply."""
    if (on_sheet := spell_named(caster, name)) is None:
        text = f"{caster.name} casts {name}, which is no longer on their sheet. The Warden says what it does."
        event = noting(Event(EVERYONE, text, RULE), Deed("cast", actor(caster), means=name))
        return Worked((event,), for_the_warden=True)
    spell = playable(on_sheet)
    targets = _reached(board, caster, spell, named)
    if named and not targets and needs_a_target(spell):
        text = f"{caster.name} has nobody left to cast {name} at, and keeps it."
        return Worked((Event(EVERYONE, text, RULE),))
    holds, events = _attempt(board, caster, spell, targets, dice, rules)
    cast = Deed("cast", actor(caster), means=spell.name, how="" if holds else "failed")
    aimed = [replace(cast, whom=actor(target), number=nth) for nth, target in enumerate(targets)]
    events = noting_first(events, *(aimed or [cast]))
    spent = paid_for(on_sheet, rules)
    if not holds:
        return Worked(events, replace(spent, lost=spent.lost or _is_lost(rules)))
    if hurt_first:
        text = f"{caster.name} was hurt earlier in this round. The Warden says if the spell holds."
        events += (Event(EVERYONE, text, "old-school#interruptions"),)
    effects = _effects(caster, spell, targets, dice, landed)
    return replace(effects, events=(*events, *effects.events), spent=spent)


def _is_lost(rules: HouseRules) -> bool:
    return rolls_to_cast(rules) and rules[settings.CASTING_FAILURE] == "lost"


def _reached(board: Board, caster: Adventurer, spell: Spell, named: Sequence[str]) -> list[Adventurer]:
    """Whom the spell falls on. One that strikes a single target passes on, as an attack does."""
    found = [target for id in named if (target := board.find(id, Adventurer)) and target.present]
    found = [target for target in found if not (spell.damage and target.down)]
    if named and not found and spell.damage and spell.targets == 1:
        aimed_at = named_target(board, named[0], Adventurer)
        instead = blows.actual_target(caster, aimed_at, board.all(Adventurer))
        return [instead] if instead else []
    return found[: most_targets(spell)]


def aimed_words(spell: Spell | None, names: str) -> str:
    return f" {'at' if spell and spell.damage else 'on'} {names}" if names else ""


def _attempt(
    board: Board,
    caster: Adventurer,
    spell: Spell,
    targets: Sequence[Adventurer],
    dice: Dice,
    rules: HouseRules,
) -> tuple[bool, tuple[Event, ...]]:
    """Whether the spell goes off. The Warden can overrule that even where nothing is rolled for it."""
    names = roll_call(target.name for target in targets)
    opening = f"{caster.name} casts {spell.name}{aimed_words(spell, names)}"
    about = tuple(dict.fromkeys((caster.id, *(target.id for target in targets))))
    cast = ResultCard(who=caster.name, does=spell.name, whom=names, about=about, outcome="Cast")
    failed = replace(cast, outcome="Fails", mood=cards.mood_of_harm(caster))
    if not rolls_to_cast(rules):
        holds = dice.judge(caster.id, "casting", Casting.HOLDS) is Casting.HOLDS
        ending = "." if holds else f", but it fails{ruled(True)}."
        card = cast if holds else replace(failed, note=cards.ruling_note(True))
        return holds, (Event(EVERYONE, opening + ending, RULE, card=card),)
    bonus, needed = casting_bonus(board, caster), number_to_cast(spell, rules)
    roll = _d20(dice, caster, "casting", bonus, needed, "casting")
    dice.settle()
    holds = dice.judge(caster.id, "casting", Casting.HOLDS if roll.passed else Casting.FAILS) is Casting.HOLDS
    failure = "It fails, and is lost until a night's rest" if _is_lost(rules) else "It fails"
    ending = f"{'It goes off' if holds else failure}{ruled(holds != roll.passed)}."
    lost = "Lost until a night's rest." if _is_lost(rules) and not holds else ""
    card = replace(
        cast if holds else failed, note=f"{lost} {cards.ruling_note(holds != roll.passed)}".strip()
    )
    return holds, roll.told(opening, ending, ROLL_RULE, card, "To cast")


class _Roll(Struct, frozen=True):
    passed: bool
    public: str  # without a foe's numbers
    private: str
    public_throw: Throw
    private_throw: Throw

    def told(self, opening: str, ending: str, rule: str, card: ResultCard, label: str) -> tuple[Event, ...]:
        """Its line, with the die on `card` under `label`. With no label, the die is not drawn."""
        public, full = (
            replace(card, throws=(replace(throw, label=label),)) if label else card
            for throw in (self.public_throw, self.private_throw)
        )
        lines = f"{opening}: {self.public}. {ending}", f"{opening}: {self.private}. {ending}"
        return half_secret(*lines, rule, card.mood, card=public, full_card=full)


def _d20(dice: Dice, roller: Adventurer, purpose: str, bonus: Bonus, needed: int, *names: str) -> _Roll:
    """A roll that must reach a number. The roller's conditions know it by `names`."""
    conditions = edge_for(roller, *names)
    faces = tuple(dice.roll(roller.id, purpose, 20) for _ in range(2 if conditions.edge else 1))
    face = (min if conditions.edge is Edge.DISADVANTAGE else max)(faces)
    die = f"{face}{blows.edge_words(faces, conditions.edge, blows.reasons(conditions))}"
    whole = die + (f"{bonus.added} = {face + bonus.size}" if bonus.size else "") + f", needing {needed}"
    bare = Throw(faces=kept_of(20, faces, face))
    throw = replace(bare, total=face + bonus.size if bonus.size else None, target=needed, needs="at least")
    public, seen = (f"{die} on the die", bare) if roller.transient else (whole, throw)
    return _Roll(face + bonus.size >= needed, public, whole, seen, throw)


def save_title(field: str) -> str:
    """The save's name in both games, since the rules do not know which is played."""
    bx, dolmenwood = SAVES[field]
    return f"{dolmenwood if bx.startswith(dolmenwood) else f'{bx} ({dolmenwood})'} save"


def _saves(spell: Spell, targets: Sequence[Adventurer], dice: Dice) -> tuple[set[str], list[Event]]:
    """The ids of those who save, and the lines that say so."""
    if not spell.save:
        return set(), []
    title, rolls = save_title(spell.save), []
    for target in targets:
        needed, wisdom = dice.number(target, spell.save, title), bonus_from(target, "wisdom")
        rolls.append(_d20(dice, target, "save", wisdom, needed, "save", spell.save, *SAVES[spell.save]))
    dice.settle()
    saved, events = set(), list[Event]()
    for target, roll in zip(targets, rolls, strict=True):
        made = dice.judge(target.id, "save", Save.MADE if roll.passed else Save.FAILED) is Save.MADE
        ending = f"{'Success' if made else 'Failure'}{ruled(made != roll.passed)}."
        label = f"{target.name} {'saves' if made else 'fails'}" if len(targets) <= MOST_SAVES_DRAWN else ""
        if made:
            saved.add(target.id)
        is_tally = target is targets[-1] and not label
        card = ResultCard(note=f"{len(saved)} of {len(targets)} save." if is_tally else "", adds=True)
        told = roll.told(f"{target.name}, {title}", ending, SAVE_RULE, card, label)
        events += noting_first(told, Deed("save", actor(target), how="made" if made else "failed"))
    return saved, events


def _effects(
    caster: Adventurer, spell: Spell, targets: Sequence[Adventurer], dice: Dice, landed: Landing
) -> Worked:
    saved, events = _saves(spell, targets, dice)
    struck = [target for target in targets if spell.save_halves or target.id not in saved]
    if targets and not struck:
        resisted = ResultCard(outcome="Resisted", adds=True)
        events.append(Event(EVERYONE, f"{spell.name} has no effect.", RULE, card=resisted))
        return Worked(tuple(events))
    amounts: dict[str, int] = {}
    if spell.damage or spell.healing:
        total = _rolled(caster, spell, dice)
        for target in struck if spell.damage else ():
            blows.hp_of(target, dice)
        dice.settle()
        amounts = {target.id: total.value // (2 if target.id in saved else 1) for target in struck}
        left = [
            landed(target, amounts[target.id], 0) if spell.damage else landed(target, 0, amounts[target.id])
            for target in struck
        ]
        deeds = (
            Deed("hit" if spell.damage else "heal", actor(caster), actor(target), spell.name, "spell", amount)
            for target in left
            if (amount := amounts[target.id])
        )
        events += noting_first(_tell_amounts(spell, total, left, saved), *deeds)
    for_the_warden = bool(spell.effect) or not amounts
    if for_the_warden:
        what = "The rest is the Warden's" if amounts else "The Warden says what comes of it"
        # A foe's line is the Warden's own note, which may give its numbers away.
        whole = f"{what}: {spell.effect}." if spell.effect else f"{what}."
        events += half_secret(f"{what}." if caster.transient else whole, whole, RULE)
    harm, healing = (amounts, {}) if spell.damage else ({}, amounts)
    bearers = [target for target in targets if target.id not in saved] if targets else [caster]
    # A foe's spell is not counted down in the players' sight either.
    condition = None if caster.side is Side.FOES else lasting_spells.condition_of(spell)
    lasting = {bearer.id: condition for bearer in bearers} if condition else {}
    return Worked(tuple(events), harm=harm, healing=healing, lasting=lasting, for_the_warden=for_the_warden)


def _rolled(caster: Adventurer, spell: Spell, dice: Dice) -> Total:
    purpose = "damage" if spell.damage else "healing"
    return blows.at_least_one(dice.total(caster.id, purpose, spell.damage or spell.healing))


def _tell_amounts(
    spell: Spell, total: Total, struck: Sequence[Adventurer], saved: set[str]
) -> tuple[Event, ...]:
    """The spell's damage or healing. `struck` are as it leaves them."""
    whole = roll_call(target.name for target in struck if target.id not in saved)
    halved = roll_call(target.name for target in struck if target.id in saved)
    joint = "to" if spell.damage else "for"
    text = f"{spell.name} deals {total.sum} damage" if spell.damage else f"{spell.name} heals {total.sum} hp"
    text += f" {joint} {whole}." if whole else "."
    text += f" Halved, that is {total.value // 2} {joint} {halved}." if halved else ""
    mood = cards.mood_of_harm(struck[0]) if struck and spell.damage else ""
    outcome = "Hit" if spell.damage else "Healed"
    card = ResultCard(
        throws=(total.throw("Damage" if spell.damage else "Healing"),),
        outcome=outcome if struck else "",
        mood=mood,
        note=f"Halved to {total.value // 2} for {halved}." if halved else "",
        adds=True,
    )
    return cards.tell(text, RULE, mood, card, *struck)


def cast_at_once(
    board: Board,
    caster: Adventurer,
    name: str,
    named: Sequence[str],
    dice: Dice,
    rules: HouseRules,
    *,
    hurt_first: bool = False,
) -> Outcome:
    """Works a spell out and lands it: on a turn, or outside a round."""
    worked = work_out(board, caster, name, named, dice, rules, hurt_first=hurt_first)
    after = board.put(with_spell(caster, worked.spent)) if worked.spent else board
    after = after.put(*(after.get(id, Adventurer).hurt(amount) for id, amount in worked.harm.items()))
    after = after.put(*(after.get(id, Adventurer).healed(amount) for id, amount in worked.healing.items()))
    after = lasting_spells.laid_on(after, worked.lasting.items())
    reached = (after.get(id, Adventurer) for id in (*worked.harm, *worked.healing))
    return Outcome(after, (*worked.events, *blows.tell_changes(board, reached)))
