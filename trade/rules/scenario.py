"""`haggle` scenario files: each round is a visit to one merchant, in a new session and with a new lot."""

from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import Event
from campaigns.engine.house_rules import HouseRules, read_house_rules
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome, Play, advance
from campaigns.engine.refusal import Refused
from campaigns.engine.scenario import Actor, Round, Scenario, read, round_output, scripted_dice
from campaigns.engine.words import listed
from campaigns.games.money import BX
from trade.rules.bargain import BARGAINING, CALL, HaggleCall
from trade.rules.counter import Bargain, counter_of, visit
from trade.rules.merchants import Merchant
from trade.rules.prices import Disposition
from trade.rules.sale import sell, terms
from trade.rules.treasure import Treasure, add_stack

Modifier = Annotated[int, Meta(ge=-1_000, le=1_000)]
D6 = range(1, 7)
DICE = ("merchant disposition", "party haggle", "merchant desire")


class Visit(Round, frozen=True, kw_only=True):
    value: Annotated[float, Meta(ge=0, le=10**11)]
    modifier: Modifier = 0
    haggle: bool = False
    haggle_modifier: Modifier = 0


def run(raw: dict[str, Any]) -> dict[str, Any]:
    scenario = read(raw, Scenario[Actor, Visit])
    if scenario.actors:
        raise Refused(f"A haggle has no `actors`, so {scenario.actors[0].name} cannot be one.")
    rules = read_house_rules(scenario.house_rules, BARGAINING.settings)
    board, rounds = Board([Merchant(id="merchant", name="The merchant")]), []
    for session, round in enumerate(scenario.rounds):
        outcome = _play(board, session, round, rules)
        board = outcome.board
        rounds.append(round_output(outcome))
    return {"actors": {}, "rounds": rounds}


def _play(board: Board, session: int, round: Visit, rules: HouseRules) -> Outcome:
    dice = _dice(round)
    board, lot = add_stack(board, Treasure(id="", origin="", name="the lot", value=_copper(round.value)))
    opened = visit(board, "bargain", "merchant", session, {lot.id: 1}, round.modifier)
    assert opened.then
    board = opened.board.put(replace(opened.then, rules=rules))
    events: list[Event] = list(opened.events)

    def apply(outcome: Outcome) -> Board:
        events.extend(outcome.events)
        return outcome.board

    if (scene := counter_of(board).scene).stage == Bargain.SETUP:
        play = Play[Bargain, HaggleCall](scene, board)
        board = apply(advance(BARGAINING, play, BARGAINING.stage(play), dice, rules))
    offer = counter_of(board).price
    if round.haggle:
        call = {CALL: HaggleCall(bonus=round.haggle_modifier)}
        board = apply(BARGAINING.act(Play(counter_of(board).scene, board, call), CALL, dice))
    counter = counter_of(board)
    board = apply(sell(board, terms(counter)))
    disposition = counter.merchant.disposition
    thugs = disposition is Disposition.TREACHEROUS
    return Outcome(
        board, events, {"offer": offer, "price": counter.price, "thugs": thugs, "disposition": disposition}
    )


def _dice(round: Visit) -> Dice:
    if round.declare:
        raise Refused(f"Nobody declares in a haggle, so `declare` cannot name {next(iter(round.declare))}.")
    for name in round.dice:
        if name not in DICE:
            raise Refused(f'Unknown die "{name}". A haggle has {listed(DICE)}.')
    return scripted_dice(round, ("merchant", "party"), dict.fromkeys(("disposition", "haggle", "desire"), D6))


def _copper(gold: float) -> int:
    copper = Fraction(repr(gold)) * BX.standard.worth
    if copper.denominator != 1:
        raise Refused(f"`value` must come to a whole number of copper, and {gold} gp does not.")
    return int(copper)
