"""The doctrine of souls at the table: what everyone sees, and what only the Warden knows."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import WARDEN, Event
from campaigns.engine.house_rules import HouseRules, Setting
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.rules.careers import death, with_life
from campaigns.party.rules.doctrine import Fate, Life, Nature, Result, Soul, born, granted, nature_of, rule_on
from campaigns.party.rules.story_events import story_event

SOULS = Setting(
    "souls",
    "Souls",
    {"by_game": "Tracked in Dolmenwood, but not in B/X", "on": "Tracked", "off": "Not tracked"},
    "campaigns#souls",
)

TITLES = {
    Fate.DIE: "Death",
    Fate.RESURRECT: "Holy resurrection",
    Fate.UNRAVEL_DEATH: "Unravel Death",
    Fate.GAIN_SOUL: "Holy ritual",
    Fate.LOSE_SOUL: "Fairy trickery",
}
_STATES = {
    Soul.NONE: "no soul",
    Soul.PRESENT: "a soul",
    Soul.AFTERLIFE: "a soul in the afterlife",
    Soul.LOST: "a lost soul",
}


class SoulRecord(Piece, frozen=True, kw_only=True, tag="spirit"):
    """Kept apart from the sheet, so that a secret change leaves the sheet as it was."""

    nature: Nature
    soul: Soul
    revealed: str = ""  # what the party was last told, which may no longer be true

    @property
    def words(self) -> str:
        return f"{self.nature}, with {_STATES[self.soul]}"


def tracked(system: str, rules: HouseRules) -> bool:
    return rules[SOULS] == "on" or (rules[SOULS] == "by_game" and system == "dolmenwood")


def record_of(board: Board, one: Creature) -> SoulRecord:
    """Until something touches it, it follows from the kindred."""
    id = f"spirit-{one.id}"
    life = born(nature_of(one.kindred if isinstance(one, Adventurer) else ""))
    soul = granted(life, Fate.DIE).soul if one.dead else life.soul
    return board.find(id, SoulRecord) or SoulRecord(id=id, name=one.name, nature=life.nature, soul=soul)


def life_of(board: Board, one: Creature) -> Life:
    spirit = record_of(board, one)
    return Life(spirit.nature, not one.dead, spirit.soul)


def befall(board: Board, who: str, fate: Fate, works: bool | None = None) -> Outcome:
    """`works` overrules the doctrine. Without it, a case that doctrine leaves open changes nothing."""
    one = board.get(who, Creature)
    before = life_of(board, one)
    ruling = rule_on(before, fate)
    result = ruling.result if works is None else Result.DONE if works else Result.FAILS
    after = granted(before, fate) if result is Result.DONE else before
    spirit = replace(record_of(board, one), nature=after.nature, soul=after.soul)
    verdict = {Result.DONE: "", Result.FAILS: " It fails.", Result.ASK: " The Warden decides."}[result]
    if result is not ruling.result:
        verdict = f" By the Warden's ruling, it {'works' if works else 'fails'}."
    text = f"{one.name}, {TITLES[fate]}: {ruling.why}{verdict} Now {spirit.words}."
    secret = Event(WARDEN, text, "campaigns#souls")
    if story := _unseen(one.name, before, after):
        secret = story_event("soul", text, story, "souls", to=WARDEN, name=one.name)
    seen = () if result is Result.ASK else _seen(one.name, fate, before, after)
    return Outcome(board.put(with_life(one, after.alive), spirit), (*seen, secret), {"result": result})


def _seen(name: str, fate: Fate, before: Life, after: Life) -> Iterator[Event]:
    """What bystanders can tell. Trickery leaves no sign, and a ritual looks the same if it fails."""
    if before.alive and not after.alive:
        yield death(name)
    elif fate is Fate.GAIN_SOUL:
        text, story = f"A holy ritual is held for {name}.", f"A holy ritual was held for {name}."
        yield story_event("ritual", text, story, "souls", name=name)
    elif not before.alive and fate in (Fate.RESURRECT, Fate.UNRAVEL_DEATH):
        means = "A holy miracle" if fate is Fate.RESURRECT else "The rune Unravel Death"
        does, did = ("raises", "raised") if after.alive else ("fails to raise", "failed to raise")
        text, story = (f"{means} {verb} {name} from the dead." for verb in (does, did))
        yield story_event("raising", text, story, "souls", "grave", name=name, alive=after.alive)


def _unseen(name: str, before: Life, after: Life) -> str:
    """What the party would want to know, and cannot tell."""
    if after.nature is not before.nature:
        return f"{name} became mortal, and gained a soul."
    if after.soul is Soul.LOST and before.soul is not Soul.LOST:
        return f"Fairy trickery took the soul of {name}."
    if after.alive and not before.alive and after.soul in (Soul.AFTERLIFE, Soul.LOST):
        return f"{name} came back without a soul."
    return ""


def decree(board: Board, who: str, nature: Nature, soul: Soul) -> Outcome:
    """The Warden sets it by hand, in secret."""
    one = board.get(who, Creature)
    spirit = replace(record_of(board, one), nature=nature, soul=soul)
    event = Event(WARDEN, f"By the Warden's ruling, {one.name} is {spirit.words}.", "campaigns#souls")
    return Outcome(board.put(spirit), (event,))


def reveal(board: Board, who: str) -> Outcome:
    one = board.get(who, Creature)
    spirit = record_of(board, one)
    if spirit.revealed == spirit.words:
        raise Refused(f"The party already knows that of {one.name}.")
    event = story_event(
        "soul",
        f"The truth is out: {one.name} is {spirit.words}.",
        f"It came out that {one.name} was {spirit.words}.",
        "souls",
        "grave",
        name=one.name,
    )
    return Outcome(board.put(replace(spirit, revealed=spirit.words)), (event,))
