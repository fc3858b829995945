"""The count track, as everyone sees it: who is still to act on which number, and how each clash will go."""

from collections.abc import Hashable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import HORDE, Side
from campaigns.engine.events import Viewer
from campaigns.engine.result_cards import Throw
from campaigns.engine.words import roll_call, unlabelled
from combat.rules.old_school.skirmish import fitting_a_line, name_of
from combat.rules.speed_dice.actions import (
    GUARDS,
    STRIKES,
    Action,
    Parry,
    brace_is_set,
    defeats_parry,
    parry_result,
)
from combat.rules.speed_dice.count_state import CountState, as_note
from combat.rules.speed_dice.orders import DECLARING, CountPlay, Order, is_pending
from combat.rules.speed_dice.slips import aimed


class Entry(Struct, frozen=True):
    id: str
    name: str
    foe: bool
    mine: bool
    doing: str
    sentence: str  # the clash that is coming
    tags: tuple[str, ...]
    lost: bool
    open: bool  # this viewer can still interrupt it or change its target
    thrown: Throw | None = None  # its speed dice


class Count(Struct, frozen=True):
    number: int  # 0 for shields, and for a parry or a brace that waits after its own count
    state: Literal["past", "now", "coming"]
    entries: tuple[Entry, ...]  # none once it is past, since its cards tell it


class TrackView(Struct, frozen=True):
    counts: tuple[Count, ...]
    fresh: bool = False  # the slips have just turned over


def track_view(play: CountPlay, viewer: Viewer) -> TrackView:
    if play.scene.stage == DECLARING:
        return TrackView(())
    now = CountState(play, play.scene.track.count + 1)
    coming = next_count(now) if play.scene.counting else None
    orders = [order for order in now.orders.values() if now.creatures[order.id].present]
    entries: dict[int, list[Entry]] = {order.speed: [] for order in orders}
    for order in orders:
        if (number := _place(play, now, order)) is not None:
            entries.setdefault(number, []).append(_entry(play, now, order, viewer))
    crowded = sum(now.creatures[order.id].side is Side.FOES for order in orders) > HORDE
    if crowded and not viewer.is_warden:
        entries = {number: _by_mob(now, count, viewer) for number, count in entries.items()}
    numbers = sorted(entries, key=lambda number: (not number, number))
    return TrackView(
        tuple(Count(number, _state(number, coming), tuple(entries[number])) for number in numbers),
        fresh=play.scene.counting and not play.scene.track.count,
    )


def _place(play: CountPlay, now: CountState, order: Order) -> int | None:
    """The count under which an order is listed, or None once there is no more to say of it."""
    if play.scene.counting and order.speed > now.track.count:
        return order.speed if is_pending(order, now.track) else None
    waits = is_pending(order, now.track) and order.action in GUARDS
    return 0 if waits and now.stands(order.id) else None


def _by_mob(now: CountState, entries: list[Entry], viewer: Viewer) -> list[Entry]:
    """Merges the entries of like foes who do the same. One that attacks the viewer keeps its own line."""
    mobs: dict[Hashable, list[Entry]] = {}
    for entry in entries:
        order = now.orders[entry.id]
        doing = order.action if order.action in STRIKES else entry.doing
        apart = not entry.foe or viewer.plays(*order.slip.named, *order.slip.spell_targets)
        mobs.setdefault(
            entry.id if apart else (unlabelled(entry.name), doing, entry.tags, entry.lost), []
        ).append(entry)
    return [_as_one(now, mob) for mob in mobs.values()]


def _as_one(now: CountState, mob: list[Entry]) -> Entry:
    first, orders = mob[0], [now.orders[entry.id] for entry in mob]
    doing = first.doing
    if any(entry.doing != doing for entry in mob):
        targets = dict.fromkeys(name_of(now.board, id) for order in orders for id in order.slip.named)
        doing = aimed(orders[0].action, fitting_a_line(list(targets)))
    sentence = " ".join(dict.fromkeys(entry.sentence for entry in mob if entry.sentence))
    thrown = first.thrown if all(entry.thrown == first.thrown for entry in mob) else None
    name = roll_call(entry.name for entry in mob)
    return replace(first, name=name, doing=doing, sentence=sentence, thrown=thrown)


def _state(number: int, coming: int | None) -> Literal["past", "now", "coming"]:
    if coming is None or 0 < number < coming:
        return "past"
    return "now" if number == coming else "coming"


def next_count(now: CountState) -> int | None:
    """The next count on which somebody who stands has something to do."""
    counts = []
    for order in now.orders.values():
        if order.action is Action.BRACE:
            waiting = order.id not in now.track.spent and not now.hindrance(order)
            if waiting and (approach := now.approach(order)):
                counts.append(approach[1])
        elif order.action is not Action.PARRY and now.stands(order.id):
            counts.append(order.speed)
    return min((count for count in counts if count >= now.count), default=None)


def _entry(play: CountPlay, now: CountState, order: Order, viewer: Viewer) -> Entry:
    fighter, track = now.creatures[order.id], now.track
    pending = play.scene.counting and is_pending(order, track)
    tags = {
        "down": fighter.down,
        "off balance": now.is_off_balance(fighter.id) and not fighter.down,
        "interrupted": fighter.id in now.interrupted,
        "hurt while casting": now.is_hurt_casting(order),
    }
    if order.action is Action.BLOCK:
        left = track.pools[fighter.id]
        sentence = f"The shield can take {left} more." if left else "The shield is broken."
    elif pending:
        sentence = _forecast(now, order)
    else:
        sentence = "Nothing came of it."
    return Entry(
        id=fighter.id,
        name=fighter.name,
        foe=fighter.side is Side.FOES,
        mine=viewer.plays(fighter.id),
        doing=now.written(order),
        sentence=sentence,
        tags=tuple(tag for tag, holds in tags.items() if holds),
        lost=pending and bool(now.hindrance(order)),
        open=viewer.is_warden and pending and fighter.standing,
        thrown=track.thrown.get(fighter.id),
    )


def _forecast(now: CountState, order: Order) -> str:
    if reason := now.hindrance(order):
        return as_note(reason)
    if order.action is Action.PARRY:
        return _parry_forecast(now, order)
    if order.action is Action.BRACE:
        return _brace_forecast(now, order)
    if order.action not in STRIKES:
        return ""
    for strike in now.strikes(order):
        if blocker := now.shields.get(strike.target.id):
            return f"{now.creatures[blocker].name}'s shield is in the way."
        if strike.target.id != strike.named:
            return f"The attack passes to {strike.target.name}."
    return ""


def _parry_forecast(now: CountState, parry: Order) -> str:
    theirs = now.orders.get(parry.slip.target)
    coming = theirs and theirs.action in STRIKES and theirs.speed >= now.count and not now.hindrance(theirs)
    strikes = now.strikes(theirs) if theirs and coming else []
    strike = next((strike for strike in strikes if now.parry_against(strike) == parry), None)
    if strike is None:
        return "No melee attack comes from there, so the parry is wasted."
    name, race = strike.attacker.name, f"{parry.speed} against {strike.speed}"
    if parry.id in now.shields:
        return f"A shield meets {name}'s blow first."
    if defeats_parry(strike.action, strike.weapon):
        return f"{name}'s blow is too heavy to parry."
    return {
        Parry.PARRIED: f"Faster, {race}: {name}'s attack fails, and 3 dice go back.",
        Parry.PERFECT: f"The same speed, {race}: a perfect parry of {name}.",
        Parry.TOO_SLOW: f"Too slow, {race}: {name} deals 3 dice.",
    }[parry_result(parry.speed, strike.speed)]


def _brace_forecast(now: CountState, brace: Order) -> str:
    chargers = now.chargers.get(brace.id, [])
    if first := next((charge for charge in chargers if brace_is_set(brace.speed, charge.speed)), None):
        name = now.creatures[first.id].name
        return f"Set in time, {brace.speed} against {first.speed}: {name} takes 2 dice first."
    if chargers:
        return f"Too slow, {brace.speed} against {chargers[-1].speed}: the charge comes home."
    approach = now.approach(brace)
    if approach and approach[1] >= now.count and (target := now.target(brace, approach[0])):
        return f"Nobody charges, so an attack on {target.name} comes on {approach[1]}."
    return "Nobody charges or comes near."
