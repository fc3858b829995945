"""The chase: choose the range, seal the fuel, roll, flip, and then fight or talk."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome, Play
from campaigns.engine.prompts import Button, Prompt, Stage
from campaigns.engine.refusal import Refused
from campaigns.engine.result_cards import Standing
from campaigns.engine.stand_ins import Known, Wishes
from campaigns.engine.stories.deeds import Deed, noting
from campaigns.engine.stories.telling import Account, Sentence
from campaigns.engine.words import listed, roll_call
from ships.rules import stand_in
from ships.rules.cards import Card, cards
from ships.rules.chase.contest import run_chase
from ships.rules.chase.scene import CHASE_TIE, MINIMUM_FUEL, RESULT, SLIPS, Bid, Chase, Range
from ships.rules.chase.slip import FUEL, check_bid, describe_bid, effective_bid, fuel_prompt
from ships.rules.chase.standing import before_fuel
from ships.rules.chase.story import tell_chase
from ships.rules.encounter import ShipProcedure, seal_first_advice, ship_of, slip_key, turning_points
from ships.rules.ship_combat.scene import Battle

COMBAT, TALK, PART, AGAIN = "combat", "talk", "part", "again"

ChasePlay = Play[Chase, Bid]


class ChaseView(Struct, frozen=True):
    ships: tuple[Card, ...]
    strangers: str  # a crowd of ships whose cards would show nothing but their names
    range: Range
    bidding: bool


class ChaseProcedure(ShipProcedure[Chase, Bid]):
    key = "chase"
    title = "Ship chase"
    scene_type = Chase
    answer_type = Bid
    settings = (CHASE_TIE, *MINIMUM_FUEL.values())

    def stage(self, play: ChasePlay) -> Stage:
        chase = play.scene
        if chase.stage == SLIPS:
            prompts = tuple(fuel_prompt(chase, play.board, ship) for ship in chase.active(play.board))
            return Stage(
                key=SLIPS,
                title="Evade or pursue?",
                buttons=(Button("Reveal"),),
                prompts=prompts,
                advice=seal_first_advice(prompts),
                dice_first=True,
            )
        if chase.stage == RESULT:
            return _result_stage(chase)
        ranges = dict.fromkeys((chase.range, *Range))
        costs = (f"{replace(chase, range=range_).minimum} at {range_} range" for range_ in Range)
        return Stage(
            key=Chase.SETUP,
            title="Ships in sight",
            buttons=tuple(Button(f"Begin at {range_} range", range_.value) for range_ in ranges),
            advice=f"The least fuel that a ship must burn to evade: {listed(costs)}.",
            opens_round=True,
        )

    def check(self, play: ChasePlay, prompt: Prompt, answer: Bid) -> None:
        check_bid(play.scene, play.board, ship_of(play.board, prompt), answer)

    def stand_in(self, known: Known, random: Random) -> Wishes:
        return stand_in.bid(known, random)

    def describe(self, play: ChasePlay, prompt: Prompt, answer: Bid) -> str:
        return describe_bid(play.scene, play.board, ship_of(play.board, prompt), answer)

    def resolve(self, play: ChasePlay, dice: Dice) -> Outcome:
        chase, board = play.scene, play.board
        if chase.stage == SLIPS:
            bids = {
                ship.id: effective_bid(chase, board, ship, play.answers.get(slip_key(FUEL, ship)))
                for ship in chase.active(board)
            }
            return run_chase(chase, board, bids, dice)
        return _move_on(play) if chase.stage == RESULT else _begin(play, dice)

    def standing(self, play: ChasePlay, faces: Mapping[str, int], viewer: Viewer) -> Standing:
        return before_fuel(play.scene, play.board, faces, viewer)

    def view(self, play: ChasePlay, viewer: Viewer) -> ChaseView:
        chase = play.scene
        ships = cards(chase, play.board, viewer)
        blank = [
            ship
            for ship in ships
            if ship.speed is None and ship.fuel is None and not (ship.state or ship.ours)
        ]
        crowd = blank if len(blank) > 2 else []
        shown = tuple(ship for ship in ships if ship not in crowd)
        strangers = roll_call(ship.name for ship in crowd)
        return ChaseView(shown, strangers, chase.range, chase.stage == SLIPS)

    def rounds_played(self, play: ChasePlay, history: Sequence[Event] = ()) -> int:
        """To its players, a chase has no rounds."""
        return 0

    def story(self, account: Account) -> list[Sentence]:
        return tell_chase(account)

    def summary(self, play: ChasePlay, history: Sequence[Event]) -> str:
        chase = play.scene
        if not (runs := turning_points(history)):
            return ""
        names = roll_call(ship.name for ship in chase.in_sight(play.board))
        return " ".join([f"{names} were within {chase.range} range.", *runs])


def _result_stage(chase: Chase) -> Stage:
    onward = (
        (Button("To combat", COMBAT), Button("Talk", TALK))
        if chase.contacts
        else (Button("End the chase", PART),)
    )
    title = "Contact" if chase.contacts else "No contact"
    return Stage(key=RESULT, title=title, buttons=(*onward, Button("Chase again", AGAIN)))


def _begin(play: ChasePlay, dice: Dice) -> Outcome:
    chase = replace(
        play.scene.with_arrivals(), stage=SLIPS, speeds={}, range=Range(play.choice or play.scene.range)
    )
    active = chase.active(play.board)
    if len(active) < 2:
        raise Refused("A chase needs two ships. Bring in another.")
    for ship in active:
        dice.number(ship, "speed", "Speed")
        dice.number(ship, "fuel", "Fuel")
    text = f"A chase at {chase.range} range: evading takes at least {chase.minimum} fuel."
    heading = noting(Event(EVERYONE, text, "ships#range", "heading"), Deed("round", number=chase.round))
    return Outcome(play.board.put(chase), (heading,))


def _move_on(play: ChasePlay) -> Outcome:
    """Follows the Warden's choice after the result: chase again, fight, talk or end."""
    chase = play.scene
    if play.choice == AGAIN:
        return Outcome(play.board.put(replace(chase, stage=Chase.SETUP, totals={}, contacts=())))
    if play.choice == COMBAT:
        met = dict.fromkeys((*(id for pair in chase.contacts for id in pair), *chase.arriving))
        ships = tuple(id for id in met if id not in chase.left)
        battle = Battle(id=f"{chase.id}-combat", name="Ship combat", ships=ships)
        return Outcome(play.board, ends=True, then=battle)
    talk = noting(Event(EVERYONE, "The ships hold their fire and talk."), Deed("talk"))
    return Outcome(play.board, [talk] if play.choice == TALK else [], ends=True)


CHASE = ChaseProcedure()
