"""Ship combat, stage by stage: opening hits, intents, the sealed choice, and what comes of it."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import Event, Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome, Play
from campaigns.engine.prompts import Button, Prompt, Stage
from campaigns.engine.stand_ins import Known, Wishes
from campaigns.engine.stories.telling import Account, Sentence
from campaigns.engine.words import counted, roll_call
from ships.rules import stand_in
from ships.rules.encounter import ShipProcedure, seal_first_advice, ship_of, slip_key, turning_points
from ships.rules.ship_combat import choice, ending, intents
from ships.rules.ship_combat.scene import (
    CHOICE,
    DECIDED,
    INTENTS,
    MINIMUM_STAKES,
    OVER,
    PAUSE,
    RULING,
    Battle,
    Order,
)
from ships.rules.ship_combat.story import tell_combat
from ships.rules.ship_combat.view import BattleView, battle_view

FIGHT, END, GO_ON = "fight", "end", "go on"
_END = Button("End the combat", END)

BattlePlay = Play[Battle, Order]


def phase(battle: Battle, board: Board) -> str:
    """The stage to play, which may differ from the stored one.

    A ship can give up, or be edited into a wreck, at any time.
    """
    ships = len(battle.active(board))
    if ships > 1 or battle.stage == RULING:
        return PAUSE if battle.stage == Battle.SETUP else battle.stage
    return PAUSE if len(battle.with_arrivals().active(board)) > 1 else OVER


class ShipCombat(ShipProcedure[Battle, Order]):
    key = "ship_combat"
    title = "Ship combat"
    scene_type = Battle
    answer_type = Order
    settings = (MINIMUM_STAKES,)

    def stage(self, play: BattlePlay) -> Stage:
        battle, board = play.scene, play.board
        now, active = phase(battle, board), battle.active(board)
        if now == INTENTS:
            prompts = tuple(intents.intent_prompt(battle, board, ship) for ship in active)
            # The opening hits may have left a fleet with nobody to fight.
            over = (_END,) if ending.one_side_left(battle, board) else ()
            buttons = (*over, Button("Roll the checks"))
            return Stage(key=now, title="Intents, in the open", buttons=buttons, prompts=prompts)
        if now == CHOICE:
            prompts = tuple(filter(None, (choice.choice_prompt(battle, board, ship) for ship in active)))
            buttons = (Button("Reveal"),)
            return Stage(
                key=now,
                title="Who gives way?",
                buttons=buttons,
                prompts=prompts,
                advice=seal_first_advice(prompts),
            )
        if now == RULING:
            return ending.ruling_stage(battle, board)
        return _pause(battle) if now == PAUSE else _last_stage(battle, now)

    def check(self, play: BattlePlay, prompt: Prompt, answer: Order) -> None:
        ship = ship_of(play.board, prompt)
        check = choice.check_choice if prompt.sealed else intents.check_intent
        check(play.scene, play.board, ship, answer)

    def stand_in(self, known: Known, random: Random) -> Wishes:
        return stand_in.order(known, random)

    def describe(self, play: BattlePlay, prompt: Prompt, answer: Order) -> str:
        battle, board, ship = play.scene, play.board, ship_of(play.board, prompt)
        if prompt.key == slip_key(CHOICE, ship):
            return choice.describe_choice(battle, board, ship, answer)
        return intents.describe_aim(board, intents.aim_of(battle, board, ship, answer))

    def resolve(self, play: BattlePlay, dice: Dice) -> Outcome:
        battle, board = play.scene, play.board
        now = phase(battle, board)
        if play.choice == END:
            return Outcome(board, ends=True)
        if now == PAUSE:
            return intents.open_round(battle, board, dice)
        if now == INTENTS:
            return intents.make_checks(battle, board, play.answers, dice)
        if now == CHOICE:
            return choice.resolve_choices(battle, board, play.answers, dice)
        if now == RULING:
            return ending.rule_on(battle, board, play.choice)
        if play.choice == GO_ON:
            return Outcome(board.put(replace(battle, stage=PAUSE)))
        return ending.boarding(battle, board)

    def view(self, play: BattlePlay, viewer: Viewer) -> BattleView:
        return battle_view(play, phase(play.scene, play.board), viewer)

    def summary(self, play: BattlePlay, history: Sequence[Event]) -> str:
        battle = play.scene
        if not battle.round:
            return ""
        names = roll_call(ship.name for ship in battle.in_sight(play.board) if ship.id in battle.ships)
        rounds = self.rounds_played(play, history)
        fought = f"fought for {counted(rounds, 'round')}" if rounds else "exchanged fire"
        return " ".join([f"{names} {fought}.", *turning_points(history)])

    def is_round_played(self, play: BattlePlay) -> bool:
        return play.scene.stage != INTENTS

    def story(self, account: Account) -> list[Sentence]:
        return tell_combat(account)


def _pause(battle: Battle) -> Stage:
    hits = f"{counted(battle.round + 1, 'hit')} each"
    if not battle.round:
        return Stage(
            key=Battle.SETUP, title="Guns ready", buttons=(Button(f"Open fire: {hits}"),), opens_round=True
        )
    return Stage(
        key=PAUSE,
        title="A lull: talk and repair",
        buttons=(Button(f"Next round: {hits}"),),
        advice="Let the crew talk for as long as they like. Repairs and checks are on each ship's card.",
        opens_round=True,
    )


def _last_stage(battle: Battle, now: str) -> Stage:
    buttons = [_END]
    if ending.boarding_ships(battle):
        buttons.insert(0, Button("Continue as a fight", FIGHT))
    if now == DECIDED:
        buttons.append(Button("Another round", GO_ON))
    return Stage(key=now, title="Is it over?" if now == DECIDED else "It is over", buttons=tuple(buttons))


SHIP_COMBAT = ShipCombat()
