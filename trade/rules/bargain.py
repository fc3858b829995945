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
from trade.rules.bargain_view import BargainView, bargain_view
from trade.rules.counter import HAGGLE, OFFER, Bargain, Counter, counter_of
from trade.rules.haggling import RULE, roll_haggle, speaker_name
from trade.rules.merchants import roll_disposition, set_disposition
from trade.rules.prices import HAGGLE_BASIS
from trade.rules.sale import sell, terms
from trade.rules.story import no_sale_story

CALL, ROLL = "call", "roll"  # prompts
ACCEPT, LEAVE, CALL_OFF = "accept ", "leave", "drop"  # buttons
WARDEN_ROLLS = "warden"
BONUSES = range(-4, 5)


class HaggleCall(Struct, frozen=True):
    """The Warden's bonus for the haggle, and who rolls it. The speaker's own answer leaves both unset."""

    bonus: int = 0
    roller: str = WARDEN_ROLLS


BargainPlay = Play[Bargain, HaggleCall]


class Bargaining(Procedure[Bargain, HaggleCall]):
    key = "haggle"
    title = "Bargain"
    scene_type = Bargain
    answer_type = HaggleCall
    settings = (HAGGLE_BASIS,)

    def stage(self, play: BargainPlay) -> Stage:
        counter = counter_of(play.board)
        if play.scene.stage == OFFER:
            return _offer_stage(counter)
        if play.scene.stage == HAGGLE:
            return _haggle_stage(counter)
        return Stage(
            key=Bargain.SETUP,
            title="Pick the goods",
            buttons=(Button("Hear the offer"),),
            advice="A first meeting: the disposition is rolled in secret, and kept.",
        )

    def check(self, play: BargainPlay, prompt: Prompt, answer: HaggleCall) -> None:
        """Every option that is offered is legal."""

    def describe(self, play: BargainPlay, prompt: Prompt, answer: HaggleCall) -> str:
        return "Calls for the haggle" if prompt.key == CALL else "Rolls the haggle"

    def act(self, play: BargainPlay, prompt: str, dice: Dice) -> Outcome:
        counter = counter_of(play.board)
        return _call(counter, play.answers[CALL], dice) if prompt == CALL else roll_haggle(counter, dice)

    def resolve(self, play: BargainPlay, dice: Dice) -> Outcome:
        counter = counter_of(play.board)
        if play.scene.stage == Bargain.SETUP:
            return _meet(counter, dice)
        if play.choice == CALL_OFF:
            offered = play.board.put(replace(play.scene, stage=OFFER))
            return Outcome(offered, [Event(EVERYONE, "The haggle is called off.", RULE)])
        if play.scene.stage == HAGGLE:
            return roll_haggle(counter, dice)
        if play.choice.startswith(ACCEPT):
            # The table has already refused stale terms. Using the current ones lets this be replayed
            # at the new price after a die is amended.
            return sell(play.board, terms(counter))
        return Outcome(play.board, _walk_away(counter), ends=True)

    def view(self, play: BargainPlay, viewer: Viewer) -> BargainView:
        return bargain_view(counter_of(play.board), viewer)

    def summary(self, play: BargainPlay, history: Sequence[Event]) -> str:
        """A sentence for a visit with no sale. Each sale has already put its own in the report."""
        return "" if play.scene.sales else no_sale_story(counter_of(play.board))

    def roller(self, play: BargainPlay, who: str) -> str:
        return play.scene.speaker if who == "party" and play.scene.speaker else who


def _offer_stage(counter: Counter) -> Stage:
    if not counter.lot:
        title = "Anything else to sell?" if counter.scene.sales else "Pick the goods"
        return Stage(key=OFFER, title=title, buttons=(Button("Leave", LEAVE),))
    accept, walk_away = Button(counter.acceptance, ACCEPT + terms(counter)), Button("Walk away", LEAVE)
    buttons = (walk_away,) if counter.no_offer else (accept, walk_away)
    speakers = [character for character in characters(counter.board) if character.standing]
    prompts = () if counter.no_haggle else (_call_prompt(counter, speakers),)
    return Stage(
        key=OFFER, title="No offer" if counter.no_offer else "The offer", buttons=buttons, prompts=prompts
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


def _call_prompt(counter: Counter, speakers: Sequence[Creature]) -> Prompt:
    bonuses = tuple(Option(str(bonus), f"{bonus:+}" if bonus else "0") for bonus in BONUSES)
    rollers = (
        Option(WARDEN_ROLLS, "Roll it now"),
        *(Option(speaker.id, short(speaker.name)) for speaker in speakers),
    )
    roller = (
        counter.scene.speaker
        if any(speaker.id == counter.scene.speaker for speaker in speakers)
        else WARDEN_ROLLS
    )
    return _prompt(
        CALL,
        "The haggle",
        "Haggle",
        Field("bonus", "Bonus for argument and skill", options=bonuses, default=("0",), size="small"),
        Field("roller", "Who rolls", options=rollers, default=(roller,)),
    )


def _haggle_stage(counter: Counter) -> Stage:
    name = speaker_name(counter)
    return Stage(
        key=HAGGLE,
        title=f"{name} haggles",
        buttons=(Button(f"Roll for {name}"), Button("Call it off", CALL_OFF)),
        prompts=(_prompt(ROLL, name, "Roll the haggle", who=counter.scene.speaker),),
    )


def _call(counter: Counter, call: HaggleCall, dice: Dice) -> Outcome:
    scene = replace(counter.scene, bonus=call.bonus)
    if call.roller == WARDEN_ROLLS:
        return roll_haggle(counter_of(counter.board.put(scene)), dice)
    argument = scene.argument if call.roller == scene.speaker else ""
    after = counter_of(
        counter.board.put(replace(scene, stage=HAGGLE, speaker=call.roller, argument=argument))
    )
    return Outcome(after.board, [Event(EVERYONE, f"{speaker_name(after)} is to roll the haggle.", RULE)])


def _meet(counter: Counter, dice: Dice) -> Outcome:
    met = Outcome(counter.board)
    if counter.merchant.disposition is None:
        met = set_disposition(
            counter.board, counter.merchant, *roll_disposition(dice, counter.scene.modifier)
        )
    after = counter_of(met.board.put(replace(counter.scene, stage=OFFER)))
    looks = Event(EVERYONE, f"{counter.merchant.name} asks what the party has to sell.")
    return Outcome(after.board, [*met.events, *(after.offer() or [looks])])


def _walk_away(counter: Counter) -> list[Event]:
    text = f"The party walks away from {counter.merchant.name}'s offer of {counter.write(counter.price)}."
    if counter.no_offer:
        text = f"The party walks away: {counter.no_offer}"
    event = Event(EVERYONE, text, "trade#selling", kind="dealing", data={"merchant": counter.merchant.id})
    return [event] if counter.lot else []


BARGAINING = Bargaining()
