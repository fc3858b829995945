"""The highlights of a fight's spells."""

from collections.abc import Iterator
from functools import partial

from campaigns.engine.stories.naming import possessive
from campaigns.engine.stories.telling import Account, Highlight
from campaigns.engine.words import number_word
from combat.rules.story.blows import BlowWords, down
from combat.rules.story.reading import Casting, Reading
from combat.rules.story.weapons import spell_name


def spells(account: Account, read: Reading, words: BlowWords) -> Iterator[Highlight]:
    """Each caster's spell is told once, unless it fells several. One that fells or raises a single creature
    is left to the words for that fall."""
    told = set()
    for at, casting in read.castings.items():
        deed = casting.deed
        if at < account.since or casting.is_told_elsewhere:
            continue
        thwarted = bool(deed.how or (casting.saved and not casting.failed and not casting.struck))
        is_new = (key := (deed.who.id, deed.means.casefold(), thwarted)) not in told
        told.add(key)
        say = partial(_cast, words, casting)
        if casting.felled:
            yield Highlight(at, 84 + min(len(casting.felled), 15), "foe falls", say, "good")
        elif is_new:
            weight = 38 if casting.healed else 50 if thwarted or casting.struck else 66
            yield Highlight(at, weight, "spell", say, "good" if deed.who.ours is not thwarted else "bad")


def _cast(words: BlowWords, casting: Casting) -> str:
    deed, names = casting.deed, words.names
    caster, name = names(deed.who), spell_name(deed.means)
    spell, theirs = name or "a spell", f"{possessive(caster)} {name or 'spell'}"
    if deed.how == "interrupted":
        return f"{caster} was interrupted while casting {spell}"
    if deed.how == "failed":
        return words.pick("fizzle", f"{caster} tried to cast {spell}, but it failed", f"{theirs} failed")
    if casting.struck:
        return _harm(words, casting, caster, spell, theirs)
    others = names(*(target for target in casting.healed or casting.targets if target.id != deed.who.id))
    if not others:
        return f"{caster} cast {spell}"
    if casting.healed:
        return f"{caster} healed {others} with {spell}"
    cast = f"{caster} cast {spell} on {others}"
    if casting.saved and casting.failed:
        return f"{cast}, and {number_word(len(casting.failed))} of them failed to resist it"
    if casting.saved or casting.failed:
        return f"{cast}, who {'resisted' if casting.saved else 'failed to resist'} it"
    return cast


def _harm(words: BlowWords, casting: Casting, caster: str, spell: str, theirs: str) -> str:
    if len(casting.felled) == len(casting.struck):
        victims = words.tally(*casting.felled)
        return words.pick(
            "deadly spell",
            f"{caster} cast {spell} and felled {victims}",
            f"{theirs} {down('brought', victims)}",
        )
    struck = words.names(*casting.struck)
    if casting.felled:
        victims = words.tally(*casting.felled)
        if len(words.names.by_kind(casting.struck)) == 1:
            victims = f"{number_word(len(casting.felled))} of them"
        return f"{theirs} struck {struck}, and {down('brought', victims)}"
    if len(casting.struck) == 1 and casting.struck[0].low:
        return f"{theirs} left {struck} barely standing"
    return words.pick("spell", f"{caster} hit {struck} with {spell}", f"{theirs} struck {struck}")
