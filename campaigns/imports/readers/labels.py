"""The labels that stat blocks put before their values."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from campaigns.imports.readers.entries import Game


class Label(NamedTuple):
    field: str
    word: str
    start: int
    end: int  # where its value starts
    firm: bool  # a number or a colon follows, so it is hardly a word of prose


class Dialect:
    """The labels of one game's stat blocks.

    `spellings` gives each field's labels as a pattern, in which a space may be a line break.
    """

    def __init__(
        self, game: Game, spellings: Mapping[str, str], *, core: str, distinctive: str, wordy: str
    ) -> None:
        self.game = game
        self.core = frozenset(core.split())  # two of these make a stat block
        self.distinctive = frozenset(distinctive.split())  # only this game has these, and a block needs one
        self.wordy = frozenset(wordy.split())  # their values are words, which may run over several lines
        groups = "|".join(f"(?P<{field}>{words})" for field, words in spellings.items()).replace(" ", r"\s")
        self._pattern = re.compile(
            rf"(?<![\w#'’])(?=[a-z#%0-9])(?:{groups})(?![^\W\d])(?:\.(?!\n))?(?: ?([:=]))?\s{{0,4}}+",
            re.IGNORECASE,
        )

    def names(self, text: str) -> str:
        """The field, if the text is a label and no more."""
        found = self._pattern.fullmatch(text.strip())
        return self._field(found) if found else ""

    def _field(self, found: re.Match[str]) -> str:
        return next(field for field, word in found.groupdict().items() if word)

    def labels(self, text: str) -> Iterator[Label]:
        for found in self._pattern.finditer(text):
            field = self._field(found)
            word = " ".join(found[field].split())
            firm = bool(found.groups()[-1] or _NUMBER.match(text, found.end()))
            if firm or self._may_be_label(field, word, text, found):
                yield Label(field, word, found.start(), found.end(), firm)

    def _may_be_label(self, field: str, word: str, text: str, found: re.Match[str]) -> bool:
        if self.game is Game.MOTHERSHIP or field not in self.core | self.wordy or field == "level":
            return False
        before = text[max(0, found.start() - 3) : found.start()]
        if not _WORD.match(text, found.end()) or (
            re.search(r"[0-9] ?$", before) and field not in self.wordy | _LATE
        ):
            return False
        if re.search(r"[.!?] $", before) and not word.isupper():
            return False
        if "\n" in found[0] and field not in self.wordy and not re.search(r"[,;\n] ?$", before):
            return False  # a line of prose ends in it, and the next may be a name
        return word[0].isupper() or (len(word) <= 5 and before.rstrip(" ")[-1:] in ",;\n")


_NUMBER = re.compile(r"[-+–−—<\[]? ?[0-9½¼⅛]|[dD][0-9]|\.[0-9]")
_WORD = re.compile(r"(?!(?:is|are) )[\w?(\[–—-]")
_LATE = {"ac", "morale", "xp", "thac0"}

OLD_SCHOOL = Dialect(
    Game.OLD_SCHOOL,
    {
        "aac": "AAC|ascending (?:AC|armou?r class)",
        "dac": "DAC|descending (?:AC|armou?r class)",
        "ac": "armou?r(?: |_)class(?: \\(AC\\))?|AC",
        "hd": "hit(?: |_)dic?e(?: \\(HD\\))?|HD",
        "hp": "hit(?: |_)points|HP",
        "level": "level(?! [0-9]+ (?-i:[A-Z][a-z-]+)(?::| \\((?:AC|HD)))|lvl|LV",  # not "Level 2 Fighter:"
        "bonus": "attack bonus|to[- ]hit(?=:)|B?AB|BHB",
        "thac0": "THAC[0OØ]|THAC(?= )",
        "attacks": "(?:no\\.?|number|#) (?:of )?att(?:ack)?s?|#AT[TK]?S?|attacks?|attk?s?|atks?|(?-i:AT)",
        "damage": "damage(?:/attacks?)?|dmg|dam|DG"
        "|(?<=[,;0-9] )(?-i:D)(?=:? ?(?:[0-9]*[-–d][0-9]|by|[0-9]+ each)|: [a-z]| [0-9]+(?:[;.)]|$))",
        "morale": "morale?|mor|ML|MR(?=:? ?[0-9]{1,2}+(?! ?%))",  # "MR 25%" is magic resistance
        "challenge": "CL/XP",
        "xp": "XP(?: value)?|X\\.P|EXP|experience(?: points)?",
        "alignment": "alignment|align|AL",
        "movement": "movement(?: rate)?|move|MV|speed",
        "flying": "fly|swim|climb|burrow|webs|mounted",
        "saves": "saving throws?|saves? as|saves?|SV",
        "appearing": "(?:no\\.?|number|#) (?:app(?:earing)?|enc(?:ountered)?)|encounters|enc|NA",
        "treasure": "treasure(?: type)?|hoard(?: class)?|TT|HC",
        "calling": "class(?=:)",
        "kindred": "(?:kindred|race)(?=:)",
        "player": "player(?=:)",
        "weapon": "weapons?(?=:)",
    },
    core="ac aac dac hd hp level thac0 attacks damage morale xp",
    distinctive="ac aac dac hd thac0 morale",
    wordy="attacks damage alignment movement saves appearing treasure weapon",
)

MOTHERSHIP = Dialect(
    Game.MOTHERSHIP,
    {
        "combat": "combat|battle|BTL|CBT|COM|C",
        "instinct": "instincts?|inst|INS|I",
        "max_wounds": "max(?:imum)? wounds|wounds?|hits|W|H(?=:)",
        "armor": "armou?r points|armou?r|AP",
        "reduction": "damage reduction|DR",
        "health": "health|HP",
        "speed": "speed|thrusters?|THR|THRUST|SPD|S(?=:)",
        "strength": "strength|STR",
        "intellect": "intellect|INT",
        "sanity": "sanity|SAN",
        "fear": "fear",
        "body": "body",
        "stress": "stress",
        "loyalty": "loyalty|L(?=:)",
        "systems": "systems|SYS",
        "fuel": "fuel",
        "hull": "hull|HUL",
        "attacks": "(?:attacks?|weapons?)(?=:)",
        "damage": "(?<![0-9\\]] )(?:damage|dmg)(?=:)",
        "skills": "skills(?=:)",
        "calling": "class(?=:)",
        "player": "player(?=:)",
    },
    core="combat instinct max_wounds armor health speed fuel hull",
    distinctive="combat instinct max_wounds armor fuel",
    wordy="combat attacks damage skills",
)
