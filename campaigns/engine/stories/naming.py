"""What a story calls those in it: "Wren", "the Ogre", "another Goblin"."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from campaigns.engine.stories.deeds import Actor, Deed
from campaigns.engine.words import listed, number_word, plural, unlabelled, with_article

MOST_NAMED = 5
_OF_THE_CREW = ("standing", "lying", "panic", "fail", "hurt", "wound", "injury", "fall", "rise")

# A lone foe whose name ends in one of these is a kind of thing, and takes an article.
_KINDS = re.compile(
    r"""(alien|android|ape|assassin|bandit|basilisk|bat|bear|beast|beetle|boar|boggart|boss|breggle|brigand|
    brute|bugbear|captain|cat|centipede|champion|chief|chieftain|cleric|clone|colonist|commander|construct|
    corpse|crab|crawler|creature|crone|cube|cultist|demon|devil|dog|dragon|drake|drone|droid|druid|dwarf|
    elemental|elf|enforcer|fairy|fiend|fighter|friar|frog|fungus|gargoyle|ghast|ghost|ghoul|giant|gnoll|gnome|
    goat|goblin|golem|guard|guardian|hag|harpy|hobgoblin|horror|hound|hunter|hydra|imp|king|knight|kobold|
    leader|leech|lich|lion|lizard|lord|lurker|mage|magician|manticore|marine|mercenary|mimic|minotaur|monk|
    monster|mould|mummy|mutant|necromancer|officer|ogre|ooze|orc|owlbear|parasite|pilot|pirate|priest|
    priestess|queen|raider|rat|robber|robot|scorpion|scout|sentry|sergeant|serpent|shadow|shaman|skeleton|
    slime|slug|snail|snake|sniper|soldier|sorcerer|spectre|spider|spirit|sprite|stalker|statue|swarm|thief|
    thing|thug|toad|trooper|troll|turret|vampire|warlord|warrior|wasp|werewolf|wight|witch|wizard|wolf|worm|
    wife|woman|man|wraith|wyrm|wyvern|xenomorph|zombie)""",
    re.IGNORECASE | re.VERBOSE,
)
_TITLED = re.compile(
    r"(dr|mr|mrs|ms|sgt|lt|sir|dame|lady|lord|brother|sister|father|mother|captain|doctor)\.? [A-Z]", re.I
)
_ARTICLE = re.compile(r"(the|an?) (?=\S)", re.IGNORECASE)


def possessive(name: str) -> str:
    return f"{name}'s"


def in_lower_case(words: str) -> str:
    """For the middle of a sentence. Initials, as in "SMG" or "EVA suit", keep their capitals."""
    shouted = words.isupper() and len(words) > 3

    def is_initials(word: str) -> bool:
        return word.isupper() and not (shouted and re.search("[AEIOUY]", word))

    return " ".join(word if is_initials(word) else word.lower() for word in words.split())


def row_name(row: str) -> str:
    """The opening words of a table's row, or "" if they are too long or are about dice."""
    name = re.split(r"[:.;!(](?:\s|$)| [-–—(]", row, maxsplit=1)[0].strip()
    is_name = len(name) <= 30 and not re.search(r"[\d\[\]+]|\byour?\b", name, re.IGNORECASE)
    return in_lower_case(name) if is_name else ""


def is_a_kind(name: str) -> bool:
    """Whether a lone foe is a "Goblin chief" or an "Ogre", and not "Grimwald" or "Dr. Imre"."""
    words = name.partition(" of ")[0].split()
    if not words or _TITLED.match(name) or re.search(r" the |['’]s |,", name):
        return False
    return words[-1].islower() or bool(_KINDS.fullmatch(words[-1].rpartition("-")[2]))


class Names:
    """Names for one telling. It remembers whom the reader has met, so ask in the order of the story."""

    def __init__(self, deeds: Iterable[Deed], *, ships: bool = False) -> None:
        self.ships = ships
        deeds = [deed for deed in deeds if not (ships and deed.verb in _OF_THE_CREW)]
        # Whoever was renamed goes by their last name throughout.
        self.actors = {actor.id: actor for deed in deeds for actor in (deed.who, deed.whom) if actor.id}
        self.mobs: dict[tuple[str, bool], list[str]] = {}
        for actor in self.actors.values():
            self.mobs.setdefault(self._kind(actor), []).append(actor.id)
        self.met: dict[tuple[str, bool], set[str]] = {}  # the ids of each kind

    def _kind(self, actor: Actor) -> tuple[str, bool]:
        return unlabelled(self.actors.get(actor.id, actor).name), actor.ours

    def mob(self, actor: Actor) -> list[str]:
        """The ids of all of its kind, or none if it is the only one."""
        alike = self.mobs.get(self._kind(actor), [])
        return alike if len(alike) > 1 else []

    def by_kind(self, actors: Iterable[Actor]) -> list[list[Actor]]:
        kinds: dict[tuple[str, bool], dict[str, Actor]] = {}
        for actor in actors:
            kinds.setdefault(self._kind(actor), {})[actor.id] = actor
        return [list(alike.values()) for alike in kinds.values()]

    def noun(self, actor: Actor, number: int = 1) -> str:
        kind = self._kind(actor)[0]
        kind = kind[article.end() :] if (article := _ARTICLE.match(kind)) else kind
        return kind if number == 1 else plural(kind)

    def is_met(self, actor: Actor) -> bool:
        return self._kind(actor) in self.met

    def are_all_met(self, alike: Sequence[Actor]) -> bool:
        """Whether these are the very ones of their kind that the reader has met."""
        return self.met.get(self._kind(alike[0])) == {actor.id for actor in alike}

    def __call__(self, *actors: Actor) -> str:
        kinds = self.by_kind(actors)
        named = kinds if len(kinds) <= MOST_NAMED else kinds[: MOST_NAMED - 1]
        rest = sum(map(len, kinds[len(named) :]))
        return listed([*map(self._some, named), *([f"{number_word(rest)} others"] if rest else [])])

    def _some(self, alike: Sequence[Actor]) -> str:
        actor, known = alike[0], self.is_met(alike[0])
        are_all, noun = self.are_all_met(alike), self.noun(actor, len(alike))
        self.met.setdefault(self._kind(actor), set()).update(member.id for member in alike)
        if self.mob(actor):
            if are_all:
                return f"the {noun}"
            return with_article(noun) if len(alike) == 1 else f"{number_word(len(alike))} {noun}"
        name = self.actors.get(actor.id, actor).name or "someone"
        if actor.ours and not self.ships:
            return name
        if article := _ARTICLE.match(name):
            return f"{'the' if known else article[1].lower()} {name[article.end() :]}"
        if self.ships:
            return f"the {name}"
        if not is_a_kind(name):
            return name
        return f"the {name}" if known else with_article(name)


class Tally:
    """Counts the members of mobs off as they drop out: "a Goblin", "two more Goblins", "the last Goblin"."""

    def __init__(self, names: Names, out: Sequence[str]) -> None:
        """`out` has the ids of all who dropped out for good, in order."""
        self.names, self.out = names, out
        self.told: Counter[str] = Counter()  # by the first id of each mob

    def __call__(self, *actors: Actor, bare: bool = False) -> str:
        """`bare` leaves the noun out, as in "two more", for when it has just been said."""
        kinds = self.names.by_kind(actors)
        if len(kinds) > MOST_NAMED:
            return self.names(*actors)
        words = listed(map(self._some, kinds))
        return words.removesuffix(f" {self.names.noun(actors[0], len(kinds[0]))}") if bare else words

    def _some(self, alike: Sequence[Actor]) -> str:
        actor, count = alike[0], len(alike)
        mob = self.names.mob(actor)
        if not mob:
            return self.names(*alike)
        noun, earlier, members = self.names.noun(actor, count), self.told[mob[0]], set(mob)
        self.told[mob[0]] += count
        out = [id for id in self.out if id in members]
        if not self.names.is_met(actor):
            return self.names(*alike)
        if self.names.are_all_met(alike):
            return {1: f"the {noun}", 2: f"both {noun}"}.get(count, f"all {number_word(count)} {noun}")
        are_last = set(out[-count:]) == {member.id for member in alike}
        if len(out) == len(mob) and (are_last or earlier + count == len(mob)):
            which = "last" if are_last and len(mob) > 2 else "other"
            return f"the {which} {noun}" if count == 1 else f"the {which} {number_word(count)} {noun}"
        if not earlier:
            return f"{number_word(count)} of the {self.names.noun(actor, 2)}"
        return f"another {noun}" if count == 1 else f"{number_word(count)} more {noun}"
