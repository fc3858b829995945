"""A spell as one line of text, both ways: "Fireball, rank 3, 5d6 damage, 6 targets, save for half"."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.notation import parse, range_as_dice
from campaigns.engine.refusal import Refused, prefixed
from campaigns.engine.words import NUMBER_WORDS, capitalized, listed
from campaigns.games.old_school.adventurers import SAVES, save_names
from campaigns.games.old_school.arms import name_key
from campaigns.games.old_school.spells import Spell

HIGHEST_RANK = 9
MOST_TARGETS = 50
MOST_SPELLS = 60
LINE_LENGTH = 300

_SAVE_WORDS = {name.casefold(): field for field, names in SAVES.items() for name in names} | {
    "death ray": "save_doom",
    "poison": "save_doom",
    "wand": "save_ray",
    "rays": "save_ray",
    "paralyzation": "save_hold",
    "petrification": "save_hold",
    "dragon breath": "save_blast",
    "breath attacks": "save_blast",
    "breath weapon": "save_blast",
    "magic": "save_spell",
}
_DICE = r"(?:\d+ ?[x×] ?)?(?:\d+ ?)?d\d+(?: ?[-+−–x×*] ?(?:\d*d\d+|\d+)\b(?! targets?))*(?: ?\[[+-]\])?"
_AMOUNT = rf"(?:{_DICE}|\d+(?:[-–]\d+)?)"
_POINTS = r"(?: ?(?:hp|hit points?|points?)\b)?"
_UNITS = r"hd|hit dice|rounds?|turns?|minutes?|hours?|days?|f[eo]*t|creatures?|targets?|images?|people"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w+])(?:{text})(?!\w)", re.IGNORECASE)


_RANK = _pattern(
    r"(?:rank|level|lvl|lv)[.:]? ?(-?\d+)|[rl](\d)|(\d+)(?:st|nd|rd|th)(?:[ -](?:rank|level)|(?= ?[,;:)]|$))"
    r"|cantrip|at will"
)
_BRACKETED_RANK = re.compile(r"[(\[] ?(\d+) ?[)\]]")
_TARGETS = _pattern(rf"(?:up to )?(\d+|{'|'.join(NUMBER_WORDS[1:])}) (?:targets?|creatures?)|targets:? (\d+)")
_NO_SAVE = _pattern(r"no (?:save|saving throw)")
_SAVE = _pattern(
    r"(?:saves?|saving throw):?(?: (?:vs?\.?|versus|against) ?"
    rf"(?:({'|'.join(sorted(_SAVE_WORDS, key=len, reverse=True))})|(\w+)))?"
    r"(?:,? \(?(?:(?:for |to )?(half|halves?|½|1/2)(?: damage)?"
    r"|negates|(?:to|for) (?:negate|resist|none))\)?)?"
)
_HEALING = _pattern(
    rf"(?:heals|cures|restores|(?<=[,;:] )heal(?:ing)?):?(?: for)? ({_AMOUNT}){_POINTS}(?: (?:of )?damage)?"
    rf"|({_AMOUNT}){_POINTS} (?:of )?heal(?:ing|ed)?"
)
_DAMAGE = _pattern(
    rf"(?:(?:deals|does) )?({_AMOUNT}){_POINTS} ?(?:of )?(?:[a-z]+ )?(?:damage|dmg)"
    rf"|(?:deals|does|damage|dmg):? ({_AMOUNT}){_POINTS}"
)
_BARE_DICE = _pattern(rf"((?>{_DICE}))(?! ?(?:['’]|(?:{_UNITS})\b)){_POINTS}")
_BY_LEVEL = re.compile(rf"d\d+(?:\+\d+)?{_POINTS}(?: damage)? ?(?:/|per|a) ?(?:caster )?(?:level|lvl)", re.I)
# A comma ends the name, except in one such as "Silence, 15' radius".
_NAME_ENDS = re.compile(r"[:;]|,(?! ?\d+ ?(?:['’]|ft))| [-–—] ")
_HEALS_BY_NAME = re.compile(r"\b(?:cure|heal|lay on hands)", re.IGNORECASE)
_GAP = "\0"  # stands where a part has been read


class _Line:
    """A line from which each part is taken as it is read."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        # The first word is always the name's, as in "Save the Fallen".
        if found := pattern.search(self.rest, 1):
            self.rest = self.rest[: found.start()] + _GAP + self.rest[found.end() :]
        return found

    def value(self, pattern: re.Pattern[str]) -> str | None:
        found = self.take(pattern)
        return next(filter(None, found.groups()), "") if found else None

    def name_and_effect(self) -> tuple[str, str]:
        name, *rest = _NAME_ENDS.sub(_GAP, self.rest, count=1).split(_GAP)
        parts = (re.sub(r"^[\s,;:.)\]–—-]+|[\s,;:.(\[–—-]+$", "", part) for part in rest)
        return name.rstrip(" .([–—-"), ", ".join(part for part in parts if part not in ("", "and", "to"))


def read_spell(text: str) -> Spell:
    """Reads one line. Words that are not understood are kept as its `effect`."""
    text = " ".join(text.replace(_GAP, " ").split())
    if len(text) > LINE_LENGTH:
        raise Refused(f"A spell's line can have at most {LINE_LENGTH} characters.")
    text = re.sub(r"^(?:[-–*•] ?|\d+[.)] )", "", text)
    if _BY_LEVEL.search(text):
        raise Refused(f"“{text}”: write the dice for the caster's level, such as 5d6.")
    line = _Line(text)
    rank = line.value(_RANK)
    rank = line.value(_BRACKETED_RANK) if rank is None else rank
    targets = (line.value(_TARGETS) or "1").casefold()
    save = None if line.take(_NO_SAVE) else line.take(_SAVE)
    healing, damage = line.value(_HEALING), line.value(_DAMAGE)
    bare = None if healing or damage else line.value(_BARE_DICE)
    name, effect = line.name_and_effect()
    if not name_key(name) or re.match(rf"{_DICE}\b", text, re.IGNORECASE):
        raise Refused("Start the line with the spell's name: Magic missile, rank 1, 1d6+1 damage.")
    if bare:
        healing, damage = (bare, None) if _HEALS_BY_NAME.search(name) else (None, bare)
    if save and save[2]:
        known = listed(dict.fromkeys(word for words in SAVES.values() for word in words), "or")
        raise Refused(f"{name}: a save is against {known}, not “{save[2]}”.")
    spell = Spell(
        capitalized(name) if name.split()[0].islower() else name,
        rank=1 if rank is None else int(rank or 0),
        damage=_dice(name, damage),
        healing=_dice(name, healing),
        targets=int(targets) if targets.isdecimal() else NUMBER_WORDS.index(targets),
        save=_SAVE_WORDS.get((save[1] or "").casefold(), "save_spell") if save else "",
        save_halves=bool(save and save[3]),
        effect=effect,
    )
    _check(spell)
    return spell


def _dice(name: str, amount: str | None) -> str:
    if amount is None:
        return ""
    if (span := re.fullmatch(r"(\d+)[-–](\d+)", amount)) and int(span[1]) < int(span[2]):
        amount = range_as_dice(int(span[1]), int(span[2]))
    with prefixed(name):
        return str(parse(amount))


def _check(spell: Spell) -> None:
    if len(spell.name) > limits.NAME:
        raise Refused(f"A spell's name can have at most {limits.NAME} characters. End it with a comma.")
    if not 0 <= spell.rank <= HIGHEST_RANK:
        raise Refused(f"{spell.name}: a rank is 1 to {HIGHEST_RANK}, or 0 for one that needs no slot.")
    if not 1 <= spell.targets <= MOST_TARGETS:
        raise Refused(f"{spell.name}: a spell has 1 to {MOST_TARGETS} targets.")
    if spell.damage and spell.healing:
        raise Refused(f"{spell.name}: a spell deals damage or heals. Write a line for each, named apart.")


def read_spells(text: str, known: Iterable[Spell] = ()) -> tuple[Spell, ...]:
    """Reads a spell from each line. One that is `known` by that name stays as spent or lost as it was."""
    before = {name_key(spell.name): spell for spell in known}
    spells: dict[str, Spell] = {}
    for line in filter(str.strip, text.splitlines()):
        spell = read_spell(line)
        if (key := name_key(spell.name)) in spells:
            raise Refused(
                f"{spell.name} is there twice. Write it once: it can be cast as often as slots last."
            )
        if len(spells) == MOST_SPELLS:
            raise Refused(f"A sheet holds at most {MOST_SPELLS} spells.")
        old = before.get(key)
        spells[key] = replace(spell, cast=old.cast, lost=old.lost) if old else spell
    return tuple(spells.values())


def what_it_does(spell: Spell, system: str = "") -> str:
    """The parts that the app works out: "5d6 damage, 6 targets, save vs Spells for half"."""
    save = save_names(system).get(spell.save)
    parts = (
        spell.damage and f"{spell.damage} damage",
        spell.healing and f"heals {spell.healing}",
        f"{spell.targets} targets" if spell.targets > 1 else "",
        save and f"save vs {save}{' for half' if spell.save_halves else ''}",
    )
    return ", ".join(filter(None, parts))


def spell_line(spell: Spell, system: str = "") -> str:
    """The line that `read_spell` reads back. `system` chooses between B/X's and Dolmenwood's saves."""
    parts = (spell.name, f"rank {spell.rank}", what_it_does(spell, system), spell.effect)
    return ", ".join(filter(None, parts))
