"""Applies the rules of souls to the board: what everyone sees, and what only the Warden knows."""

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
from campaigns.party.rules.classes import AdventurerClasses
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
    """A character's nature and soul.

    It is a piece of its own, so a secret change leaves the sheet as it was.
    """

    nature: Nature
    soul: Soul
    revealed: str = ""  # what the party was last told, which may no longer be true

    @property
    def words(self) -> str:
        return f"{self.nature}, with {_STATES[self.soul]}"


def tracked(system: str, rules: HouseRules) -> bool:
    return rules[SOULS] == "on" or (rules[SOULS] == "by_game" and system == "dolmenwood")


def record_of(board: Board, character: Creature) -> SoulRecord:
    """The character's stored record or, until there is one, the default for their kindred."""
    id = f"spirit-{character.id}"
    kindred = AdventurerClasses(board).kindred_of(character) if isinstance(character, Adventurer) else ""
    life = born(nature_of(kindred))
    soul = granted(life, Fate.DIE).soul if character.dead else life.soul
    return board.find(id, SoulRecord) or SoulRecord(id=id, name=character.name, nature=life.nature, soul=soul)


def life_of(board: Board, character: Creature) -> Life:
    record = record_of(board, character)
    return Life(record.nature, not character.dead, record.soul)


def befall(board: Board, who: str, fate: Fate, works: bool | None = None) -> Outcome:
    """Applies a fate to a character.

    `works` overrules the rules. Without it, a case that they leave open changes nothing.
    """
    character = board.get(who, Creature)
    before = life_of(board, character)
    ruling = rule_on(before, fate)
    result = ruling.result if works is None else Result.DONE if works else Result.FAILS
    after = granted(before, fate) if result is Result.DONE else before
    record = replace(record_of(board, character), nature=after.nature, soul=after.soul)
    verdict = {Result.DONE: "", Result.FAILS: " It fails.", Result.ASK: " The Warden decides."}[result]
    if result is not ruling.result:
        verdict = f" By the Warden's ruling, it {'works' if works else 'fails'}."
    text = f"{character.name}, {TITLES[fate]}: {ruling.why}{verdict} Now {record.words}."
    secret = Event(WARDEN, text, "campaigns#souls")
    if story := _secret_story(character.name, before, after):
        secret = story_event("soul", text, story, "souls", to=WARDEN, name=character.name)
    seen = () if result is Result.ASK else _public_events(character.name, fate, before, after)
    return Outcome(board.put(with_life(character, after.alive), record), (*seen, secret), {"result": result})


def _public_events(name: str, fate: Fate, before: Life, after: Life) -> Iterator[Event]:
    """The events that bystanders see. Trickery leaves no sign, and a ritual looks the same if it fails."""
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


def _secret_story(name: str, before: Life, after: Life) -> str:
    """A sentence for the Warden's part of the report, on a change that the party cannot see."""
    if after.nature is not before.nature:
        return f"{name} became mortal, and gained a soul."
    if after.soul is Soul.LOST and before.soul is not Soul.LOST:
        return f"Fairy trickery took the soul of {name}."
    if after.alive and not before.alive and after.soul in (Soul.AFTERLIFE, Soul.LOST):
        return f"{name} came back without a soul."
    return ""


def decree(board: Board, who: str, nature: Nature, soul: Soul) -> Outcome:
    """Sets a character's nature and soul by hand, in secret."""
    character = board.get(who, Creature)
    record = replace(record_of(board, character), nature=nature, soul=soul)
    event = Event(WARDEN, f"By the Warden's ruling, {character.name} is {record.words}.", "campaigns#souls")
    return Outcome(board.put(record), (event,))


def reveal(board: Board, who: str) -> Outcome:
    character = board.get(who, Creature)
    record = record_of(board, character)
    if record.revealed == record.words:
        raise Refused(f"The party already knows that of {character.name}.")
    event = story_event(
        "soul",
        f"The truth is out: {character.name} is {record.words}.",
        f"It came out that {character.name} was {record.words}.",
        "souls",
        "grave",
        name=character.name,
    )
    return Outcome(board.put(replace(record, revealed=record.words)), (event,))
