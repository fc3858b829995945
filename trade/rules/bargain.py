"""The bargain as a scene: meet, hear the offer, argue, haggle once, then accept or walk away."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome, Play, Procedure
from campaigns.engine.prompts import Button, Field, Option, Prompt, Stage
from campaigns.engine.words import short
from trade.rules.bargain_view import Stall, stall
from trade.rules.counter import HAGGLE, OFFER, Bargain, Counter, counter, sell, terms
from trade.rules.haggling import RULE, roll_haggle, speaker_name
from trade.rules.merchants import dispose, roll_disposition
from trade.rules.prices import HAGGLE_BASIS

CALL, ROLL = "call", "roll"  # prompts
ACCEPT, LEAVE, DROP = "accept ", "leave", "drop"  # buttons
HERE = "warden"
BONUSES = range(-4, 5)


class Word(Struct, frozen=True):
    """The Warden's call for the haggle. The speaker's roll has nothing written on it."""

    bonus: int = 0
    roller: str = HERE


BargainPlay = Play[Bargain, Word]


class Bargaining(Procedure[Bargain, Word]):
    key = "haggle"
    title = "Bargain"
    scene_type = Bargain
    answer_type = Word
    settings = (HAGGLE_BASIS,)

    def stage(self, play: BargainPlay) -> Stage:
        at = counter(play.board)
        if play.scene.stage == OFFER:
            return _offer_stage(at)
        if play.scene.stage == HAGGLE:
            return _haggle_stage(at)
        return Stage(
            key=Bargain.SETUP,
            title="Pick the goods",
            buttons=(Button("Hear the offer"),),
            advice="A first meeting: the disposition is rolled in secret, and kept.",
        )

    def check(self, play: BargainPlay, prompt: Prompt, answer: Word) -> None:
        """Every option that is offered is legal."""

    def describe(self, play: BargainPlay, prompt: Prompt, answer: Word) -> str:
        return "Calls for the haggle" if prompt.key == CALL else "Rolls the haggle"

    def act(self, play: BargainPlay, prompt: str, dice: Dice) -> Outcome:
        at = counter(play.board)
        return _call(at, play.answers[CALL], dice) if prompt == CALL else roll_haggle(at, dice)

    def resolve(self, play: BargainPlay, dice: Dice) -> Outcome:
        at = counter(play.board)
        if play.scene.stage == Bargain.SETUP:
            return _meet(at, dice)
        if play.choice == DROP:
            offered = play.board.put(replace(play.scene, stage=OFFER))
            return Outcome(offered, [Event(EVERYONE, "The haggle is called off.", RULE)])
        if play.scene.stage == HAGGLE:
            return roll_haggle(at, dice)
        if play.choice.startswith(ACCEPT):
            # The table refuses a stale button. Replayed after an amended die, it takes the new price.
            return sell(play.board, terms(at))
        return Outcome(play.board, _walk_away(at), ends=True)

    def view(self, play: BargainPlay, viewer: Viewer) -> Stall:
        return stall(counter(play.board), viewer)

    def summary(self, play: BargainPlay, history: Sequence[Event]) -> str:
        """A sale has told its own story."""
        at = counter(play.board)
        return "" if play.scene.sales else f"The party called on {at.merchant.name}, and sold nothing."

    def roller(self, play: BargainPlay, who: str) -> str:
        return play.scene.speaker if who == "party" and play.scene.speaker else who


def _offer_stage(at: Counter) -> Stage:
    if not at.lot:
        title = "Anything else to sell?" if at.scene.sales else "Pick the goods"
        return Stage(key=OFFER, title=title, buttons=(Button("Leave", LEAVE),))
    accept, walk_away = Button(at.acceptance, ACCEPT + terms(at)), Button("Walk away", LEAVE)
    buttons = (walk_away,) if at.no_offer else (accept, walk_away)
    speakers = [one for one in characters(at.board) if one.standing]
    prompts = () if at.no_haggle else (_call_prompt(at, speakers),)
    return Stage(
        key=OFFER, title="No offer" if at.no_offer else "The offer", buttons=buttons, prompts=prompts
    )


def _prompt(key: str, name: str, button: str, *fields: Field, who: str = "") -> Prompt:
    holders = (who,) if who else ()
    return Prompt(
        key=key,
        name=name,
        fields=fields,
        holders=holders,
        who=who,
        sealed=False,
        repeatable=False,
        button=button,
        at_once=True,
    )


def _call_prompt(at: Counter, speakers: Sequence[Creature]) -> Prompt:
    bonuses = tuple(Option(str(bonus), f"{bonus:+}" if bonus else "0") for bonus in BONUSES)
    rollers = Option(HERE, "Roll it now"), *(Option(one.id, short(one.name)) for one in speakers)
    roller = at.scene.speaker if any(one.id == at.scene.speaker for one in speakers) else HERE
    return _prompt(
        CALL,
        "The haggle",
        "Haggle",
        Field("bonus", "Bonus for argument and skill", options=bonuses, default=("0",), size="small"),
        Field("roller", "Who rolls", options=rollers, default=(roller,)),
    )


def _haggle_stage(at: Counter) -> Stage:
    name = speaker_name(at)
    return Stage(
        key=HAGGLE,
        title=f"{name} haggles",
        buttons=(Button(f"Roll for {name}"), Button("Call it off", DROP)),
        prompts=(_prompt(ROLL, name, "Roll the haggle", who=at.scene.speaker),),
    )


def _call(at: Counter, call: Word, dice: Dice) -> Outcome:
    scene = replace(at.scene, bonus=call.bonus)
    if call.roller == HERE:
        return roll_haggle(counter(at.board.put(scene)), dice)
    argument = scene.argument if call.roller == scene.speaker else ""
    after = counter(at.board.put(replace(scene, stage=HAGGLE, speaker=call.roller, argument=argument)))
    return Outcome(after.board, [Event(EVERYONE, f"{speaker_name(after)} is to roll the haggle.", RULE)])


def _meet(at: Counter, dice: Dice) -> Outcome:
    met = Outcome(at.board)
    if at.merchant.disposition is None:
        met = dispose(at.board, at.merchant, *roll_disposition(dice, at.scene.modifier))
    after = counter(met.board.put(replace(at.scene, stage=OFFER)))
    looks = Event(EVERYONE, f"{at.merchant.name} asks what the party has to sell.")
    return Outcome(after.board, [*met.events, *(after.offer() or [looks])])


def _walk_away(at: Counter) -> list[Event]:
    text = f"The party walks away from {at.merchant.name}'s offer of {at.write(at.price)}."
    if at.no_offer:
        text = f"The party walks away: {at.no_offer}"
    event = Event(EVERYONE, text, "trade#selling", kind="dealing", data={"merchant": at.merchant.id})
    return [event] if at.lot else []


BARGAINING = Bargaining()
