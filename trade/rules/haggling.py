"""The one haggle. The table sees the dice and the new offer; the sum is the Warden's."""

from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, PLAYERS, WARDEN, Event
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.result_cards import Face, ResultCard, Throw
from campaigns.engine.words import ruled
from trade.rules.counter import OFFER, Counter, counter_of
from trade.rules.prices import HAGGLE_BASIS, Haggle, haggle_for, haggled_price, haggled_rate

RULE = "trade#haggling"
_REACTIONS = ((7, "Grudging"), (12, "Swayed"), (30, "Persuaded"))  # by the most percent that the offer rose


def speaker_name(counter: Counter) -> str:
    speaker = counter.board.find(counter.scene.speaker, Creature)
    return speaker.name if speaker else "The party"


def argue(counter: Counter, speaker: str, argument: str) -> Outcome:
    """Whoever makes the case is offered the dice."""
    if counter.scene.stage != OFFER or counter.no_haggle:
        raise Refused(counter.no_haggle or "It is too late, or too soon, to argue.", "argument")
    after = counter_of(counter.board.put(replace(counter.scene, speaker=speaker, argument=argument)))
    said = f"argues: “{argument}”" if argument else "does the talking."
    return Outcome(after.board, [Event(EVERYONE, f"{speaker_name(after)} {said}", RULE)])


def _reaction(before: Counter, after: Counter) -> str:
    """It goes by the two offers alone, since the table's row would betray the disposition."""
    was, now = before.price, after.price
    if after.is_all_they_have:
        return "Out of coin"
    if now <= was:
        return "Unmoved"
    return next((word for most, word in _REACTIONS if now * 100 <= was * (100 + most)), "Won over")


def roll_haggle(counter: Counter, dice: Dice) -> Outcome:
    merchant, scene, disposition = counter.merchant, counter.scene, counter.merchant.disposition
    if counter.no_haggle or disposition is None:
        raise Refused(counter.no_haggle or "Hear the offer first.")
    faces = dice.roll("party", "haggle", 6), dice.roll("party", "haggle", 6)
    dice.settle()
    total = sum(faces) + disposition.modifier + scene.bonus
    haggle = dice.judge("party", "haggle", haggle_for(total))
    desire = dice.roll("merchant", "desire", 6, secret=True) if haggle is Haggle.FULL else 0
    basis, covets = scene.rules[HAGGLE_BASIS], desire == 1
    rate = haggled_rate(disposition, haggle, basis, covets)
    price = (
        None
        if counter.named_price is None
        else haggled_price(counter.named_price, counter.value, haggle, basis, covets)
    )
    rates = {item.origin: rate for item in counter.lot} | merchant.rates
    merchant = replace(merchant, rates=rates, haggled_in=scene.session)
    after = counter_of(
        counter.board.put(merchant, replace(scene, stage=OFFER, faces=faces, named_price=price))
    )

    rolled = f"{speaker_name(counter)} haggles with {merchant.name}: 2d6 ({faces[0]}, {faces[1]})"
    was, now = counter.write(counter.price), counter.write(after.price)
    result = f"The offer stays at {now}." if was == now else f"The offer goes from {was} to {now}."
    working = (
        f" {disposition.modifier:+} for disposition {scene.bonus:+} for the argument = {total}: {haggle}"
    )
    working += ruled(haggle is not haggle_for(total))
    working += f"; a {desire} on the d6{', so 125% of it' if covets else ''}" if desire else ""
    data = {"merchant": merchant.id}
    card = ResultCard(
        who=speaker_name(counter),
        does=f"haggles with {merchant.name}",
        about=(scene.speaker,) if scene.speaker else (),
        throws=(Throw(faces=tuple(Face(6, face) for face in faces)),),
        outcome=_reaction(counter, after),
        mood="good" if after.price > counter.price else "bad",
        note=result,
        moment="verdict",
    )
    full_card = replace(card, throws=(replace(card.throws[0], total=total),))
    events = (
        Event(PLAYERS, f"{rolled}. {result}", RULE, "", "dealing", data, card=card),
        Event(WARDEN, f"{rolled}{working}. {result}", RULE, "", "dealing", data, twin=True, card=full_card),
    )
    haggled = replace(after.scene, haggled=(counter.price, after.price))
    return Outcome(after.board.put(haggled), events)
