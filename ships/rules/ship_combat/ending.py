"""What follows the choice: granted intents, the Warden's ruling, escape and giving up."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board, Scene
from campaigns.engine.procedure import Outcome
from campaigns.engine.prompts import Button, Stage
from campaigns.engine.refusal import Refused
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.stories.deeds import Deed, noting
from campaigns.engine.words import listed, roll_call
from ships.rules.encounter import turning_point, vessel
from ships.rules.ship import Ship, crew_on_stage
from ships.rules.ship_combat import wording
from ships.rules.ship_combat.scene import DECIDED, GAVE_UP, PAUSE, RULING, Aim, Battle, Intent, Pair
from ships.rules.ship_results import IN_THE_SUM, mood_of, verdict

RULE = "ships#the-end"
FIRST, SECOND, BOTH, NEITHER = "first", "second", "both", "neither"


def _name(board: Board, id: str) -> str:
    ship = board.find(id, Ship)
    return ship.name if ship else "a ship"


def _granted_events(battle: Battle, board: Board, pairs: Iterable[Pair]) -> Iterator[Event]:
    """Events that tell of granted intents. Ships that do the same to the same others share a sentence."""
    yielders: dict[str, list[str]] = {}
    for ship, other in pairs:
        yielders.setdefault(ship, []).append(other)
    doers: dict[tuple[Aim, tuple[str, ...]], list[str]] = {}
    for ship, ids in yielders.items():
        aim = battle.aims[ship]
        doers.setdefault((Aim(aim.intent, aim.text), tuple(ids)), []).append(ship)
    for (aim, losers), winners in doers.items():
        ships, others = ([_name(board, id) for id in side] for side in (winners, losers))
        done, who = wording.done(aim, ships, others), wording.subject(aim, ships, others)
        won, lost = ([ship for ship in board.all(Ship) if ship.id in side] for side in (winners, losers))
        card = verdict(who, done.removeprefix(f"{who} "), wording.OUTCOMES[aim.intent], won, lost)
        event = turning_point(f"{done}.", f"{wording.done(aim, ships, others, past=True)}.", RULE, card)
        wins = (
            Deed("win", vessel(ship), vessel(other), aim.text, aim.intent.value)
            for ship in won
            for other in lost
        )
        yield noting(event, *wins)


def settle(battle: Battle, board: Board, newly_granted: tuple[Pair, ...]) -> Outcome:
    """Tells what was granted. Once no ruling is owed, lets ships escape and closes the round."""
    events = list(_granted_events(battle, board, newly_granted))
    battle = replace(battle, results=(*battle.results, *(event.text for event in events)))
    if battle.disputed:
        names = roll_call(dict.fromkeys(_name(board, id) for pair in _dispute(battle) for id in pair))
        about = tuple(dict.fromkeys(id for pair in _dispute(battle) for id in pair))
        card = ResultCard(who=names, does="gave way to each other", about=about, outcome="Warden rules")
        owed = Event(
            EVERYONE, f"{names} gave way to each other: the Warden rules.", "ships#the-choice", card=card
        )
        return Outcome(board.put(replace(battle, stage=RULING)), [*events, owed])
    escaped = [ship for ship in battle.active(board) if _escapes(battle, board, ship)]
    battle = replace(battle, left=battle.left | {ship.id: "escaped" for ship in escaped})
    if escaped:
        text = f"Out of the fight: {roll_call(ship.name for ship in escaped)}."
        gone = (Deed("flee", vessel(ship)) for ship in escaped)
        events.append(noting(Event(EVERYONE, text, RULE, card=IN_THE_SUM), *gone))
    if not battle.granted and not battle.results:
        battle = replace(battle, results=("Neither side gets its way.",))
        card = ResultCard(who="Neither side", does="gets its way", about=battle.ships, outcome="Deadlock")
        events.append(
            Event(EVERYONE, "Neither side gets its way. There is time to talk and repair.", RULE, card=card)
        )
    warden_decides = any(ship not in battle.left for ship, _ in battle.granted) or not at_odds(battle, board)
    return Outcome(board.put(replace(battle, stage=DECIDED if warden_decides else PAUSE)), events)


def _escapes(battle: Battle, board: Board, ship: Ship) -> bool:
    """Whether the ship gets away. Every ship that it attacks or that attacks it must have let it go."""
    released = [other for winner, other in battle.granted if winner == ship.id]
    if not released or battle.aims[ship.id].intent is not Intent.ESCAPE:
        return False
    return all(
        other.id in released
        for other in battle.others(board, ship)
        if battle.attacks(ship.id, other.id) or battle.attacks(other.id, ship.id)
    )


def at_odds(battle: Battle, board: Board) -> bool:
    """Whether any two ships that are left were fighting each other."""
    active = battle.active(board)
    return bool(battle.arriving) or any(
        battle.attacks(ship.id, other.id) for ship in active for other in active
    )


def one_side_left(battle: Battle, board: Board) -> bool:
    """Whether the crews or the Warden's ships are all out, and those that remain have no quarrel."""

    def sides(ships: Iterable[Ship]) -> int:
        return len({bool(crew_on_stage(board, ship)) for ship in ships})

    return sides(battle.active(board)) < sides(battle.in_sight(board)) and not at_odds(battle, board)


def _claims(battle: Battle, board: Board) -> dict[str, list[Pair]]:
    """The two sides of the first dispute, by their buttons.

    The side whose intent would happen sooner comes first. Destroyed ships are left out.
    """
    alive = [ship.id for ship in battle.active(board)]
    pairs = _dispute(battle)
    claims = []
    for side in (pairs, [(second, first) for first, second in pairs]):
        if claim := [(winner, loser) for winner, loser in side if winner in alive]:
            claims.append(claim)

    def place_in_time(claim: list[Pair]) -> int:
        winner, _ = claim[0]
        return list(Intent).index(battle.aims[winner].intent)

    claims.sort(key=place_in_time)
    return dict(zip((FIRST, SECOND), claims, strict=False))


def _dispute(battle: Battle) -> list[Pair]:
    """The first pair that gave way to each other, and the like pairs that are ruled on with it.

    Those have the same intents, and one ship in common.
    """

    def wants(pair: Pair) -> list[tuple[Intent, str]]:
        return [(battle.aims[id].intent, battle.aims[id].text) for id in pair]

    first = battle.disputed[0]
    like = [pair for pair in battle.disputed if wants(pair) == wants(first)]
    same_first = [pair for pair in like if pair[0] == first[0]]
    same_second = [pair for pair in like if pair[1] == first[1]]
    return max(same_first, same_second, key=len)


def ruling_stage(battle: Battle, board: Board) -> Stage:
    claims = _claims(battle, board)
    buttons = [
        Button(next(_granted_events(battle, board, claim)).text.removesuffix("."), choice)
        for choice, claim in claims.items()
    ]
    if len(claims) == 2:
        buttons.append(Button("Both", BOTH))
    return Stage(
        key=f"{RULING}-{len(battle.disputed)}",
        title="Both gave way: the Warden rules",
        buttons=(*buttons, Button("Neither", NEITHER)),
        advice="Grant what would happen first: an escape comes before a boarding.",
    )


def rule_on(battle: Battle, board: Board, choice: str) -> Outcome:
    claims = [claim for key, claim in _claims(battle, board).items() if choice in (key, BOTH)]
    granted = tuple(pair for claim in claims for pair in claim)
    disputed = tuple(pair for pair in battle.disputed if pair not in _dispute(battle))
    settled = settle(replace(battle, granted=battle.granted + granted, disputed=disputed), board, granted)
    ruling = ("neither intent", "one intent", "both intents")[len(claims)]
    return Outcome(settled.board, [Event(EVERYONE, f"The Warden grants {ruling}.", RULE), *settled.events])


def boarding_ships(battle: Battle) -> set[str]:
    """The ships that board, and those that are boarded."""
    return {id for pair in battle.granted if battle.aims[pair[0]].intent is Intent.BOARD for id in pair}


def boarding(battle: Battle, board: Board) -> Outcome:
    """Ends the combat and starts a fight on foot. The crews of other ships sit it out."""
    away = [
        member
        for ship in board.all(Ship)
        if ship.id not in boarding_ships(battle)
        for member in crew_on_stage(board, ship)
    ]
    fight = Scene(
        id=f"{battle.id}-boarding",
        name="Boarding action",
        procedure="mothership",
        elsewhere=tuple(member.id for member in away),
    )
    text = f"On another ship, and sitting out the boarding: {listed(member.name for member in away)}."
    return Outcome(board, [Event(EVERYONE, text)] if away else [], ends=True, then=fight)


def give_up(battle: Battle, board: Board, ship: Ship) -> Outcome:
    if ship not in battle.active(board):
        raise Refused(f"{ship.name} is not in the fight.")
    text = f"{ship.name} gives up."
    battle = replace(battle, left=battle.left | {ship.id: GAVE_UP}, results=(text,))
    if one_side_left(battle, board):
        battle = replace(battle, stage=DECIDED)
    card = ResultCard(who=ship.name, about=(ship.id,), outcome="Gives up", mood=mood_of(losers=[ship]))
    event = turning_point(text, f"{ship.name} gave up.", RULE, card)
    return Outcome(board.put(battle), (noting(event, Deed("quit", vessel(ship))),))
