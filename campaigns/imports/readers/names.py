"""Finds a creature's name, and how many there are, in the text before its stat block."""

import re
from typing import NamedTuple

from campaigns.engine.words import NUMBER_WORDS


class Naming(NamedTuple):
    name: str
    before: str  # the text above the name, which belongs to the creature before
    between: str  # the text from the name to the stat block
    doubt: str = ""


COUNTS = {word: str(number) for number, word in enumerate(NUMBER_WORDS[1:], 1)} | {
    "a dozen": "12",
    "twenty": "20",
}
_COUNT = rf"[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]+(?:[-–][0-9]+)?|{'|'.join(COUNTS)}"
_COUNT_FIRST = re.compile(rf"({_COUNT})(?: ?[x×] | ?×| )(?!HD\b)([^\W\d].*)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(.*?\S) ?(?:\((?:[x×] ?)?({_COUNT})\)|(?: x|×) ?([0-9]+))", re.IGNORECASE)

_PLURAL = re.compile(r"(?:[^s'’]s|men|folk|ae|mice|geese)\b", re.IGNORECASE)
_SINGULARS = (
    (r"(?<=m)(?<!specim)en$", "an"),
    (r"(?:(?<=l)|(?<=ar)|(?<=ie)|(?<=oo))ves$", "f"),
    (r"(?<![bxn])ies$", "y"),
    (r"(?:(?<=ss)|(?<=[cs]h)|(?<=x))es$", ""),
    (r"(?<![suia'’])s$", ""),
)

_SMALL = set("a an the of and or in on from with to de du la le van von der".split())  # noqa: SIM905
_BULLET = re.compile(r"^(?:(?:[-+•▶►●·–—#|]|[0-9]{1,3}[a-z]?[.)](?= )) ?){1,4}")
_NOT_A_NAME = re.compile(
    r"(?:(?:combat |game )?stat(?:istic)?s?(?: ?block)?|description|overview|combat|abilities|attributes)$"
    r"|(?:tiny|small|medium|large|huge|size).{0,40}[—–,-].{0,30}"
    r"(?:sentient|intell|mindless|genius|lawful|neutral|chaotic|any al)"
    r"|(?:.{0,40}[—|].{0,30}[—|] ?)?(?:lawful|neutral|chaotic|any alignment)$"
    r"|(?:tiny|small|medium|large|huge) (?:humanoid|animal|undead|monstrosity|mortal)$",
    re.IGNORECASE,
)
_NAMED = re.compile(r"(?:- )?(?:name|title|creature|monster): ?[\"']?(.{1,100}?)[\"']?", re.IGNORECASE)
_SENTENCE = re.compile(r"(?<=[a-z)]{3}[.!?]) (?<!Capt\. )(?<!Prof\. )(?<!Mrs\. )|(?<=[0-9)\]][.;]) ")
_ARTICLE = re.compile(
    r"(?<!of )(?<!in )\b(?:an?|the|their|his|her|its|some) ((?:(?!(?:an?|the|their) )[\w'’-]++ ?){1,4})$"
)
# The whole stat block is inside the quotation, as in a list of encounters.
_OPEN_QUOTE = re.compile(r"""(?:^\[?|(?<=[ \[]))(?:["“](?=\w[^"“”]*+$)|['‘](?=\w(?:[^'‘’]|['’]\w)*+$))""")
_UNSURE = "It is taken from the words before the numbers. Check it."
_LOOK_BACK = 40


def singular(name: str) -> str:
    """The name in the singular. It is only near enough, since the Warden can correct it."""
    head, joint, rest = name.partition(" of ")
    for pattern, ending in _SINGULARS:
        if found := re.search(pattern, head, re.IGNORECASE):
            return head[: found.start()] + (ending.upper() if head.isupper() else ending) + joint + rest
    return name


def unshouted(name: str) -> str:
    """A heading in capitals as an ordinary name. A short one, or a serial number, is left alone."""
    if not name.isupper() or len(name) < 4:
        return name
    words = [word if re.search(r"\d|\..", word) else word.capitalize() for word in name.split()]
    return re.sub(r"(?<= )(Of|The|And|In)(?= )", lambda small: small[0].lower(), " ".join(words))


def counted_name(text: str) -> tuple[str, str]:
    """The name and the count of "8 Bog Imps", "Bog Imps (8)" or "Bog Imp ×8"."""
    if len(text) > 200:
        return text, ""
    if first := _COUNT_FIRST.fullmatch(text):
        if re.search("[0-9]", first[1]) or first[2][0].islower() or _PLURAL.search(first[2]):
            return first[2], COUNTS.get(first[1].lower(), first[1])
    elif last := _COUNT_LAST.fullmatch(text):
        count = last[2] or last[3]
        return last[1], COUNTS.get(count.lower(), count)
    return text, ""


def find_name(text: str, bold: frozenset[str]) -> Naming:
    """Finds the name in the text between the end of the block before and the start of this one."""
    above, _, lead = text.rpartition("\n")
    lead = _trimmed(_trimmed(lead).rpartition(" | ")[2])
    if not lead or _NOT_A_NAME.match(lead):
        return _in_lines(f"{above}\n{lead}", bold)
    if _is_prose(lead) and re.search(r"[.!?]$", lead) and (found := _in_lines(f"{above}\n{lead}", bold)).name:
        return found
    name, doubt = _in_sentence(lead[-300:], bold)
    return Naming(
        name, above, "" if lead in (name, f"a {name}", f"an {name}", f"the {name}") else lead, doubt
    )


def _trimmed(line: str) -> str:
    line = _BULLET.sub("", line.lstrip(" \t.,;")).rstrip(" \t:([-–—,;|=")
    return _OPEN_QUOTE.sub("", line).removeprefix("and ")


def _is_prose(text: str) -> bool:
    return len(text[:200].split()) > 5


def _is_title(text: str) -> bool:
    words = re.sub(r"\([^()]*\)", "", text).split()
    return 0 < len(words) <= 8 and all(
        not word[0].islower() or word in _SMALL or word == "x" for word in words
    )


def _in_sentence(lead: str, bold: frozenset[str]) -> tuple[str, str]:
    lead = re.sub(r"(?<=\w) ha(?:s|ve)$", "", lead)
    words = lead.rstrip(".").split()
    for start in range(max(0, len(words) - 10), len(words)):
        if " ".join(words[start:]) in bold:
            counted = start and re.fullmatch(_COUNT, words[start - 1], re.IGNORECASE)
            return " ".join(words[start - 1 if counted else start :]), ""
    opening = re.match(r"([^:.—]{1,60})(?::|\.| ?—| [-–]) ", lead)
    if opening and lead.endswith((".", "!")) and (opening[1] in bold or _is_title(opening[1])):
        return opening[1], ""
    clause = re.split(r": |; ", _SENTENCE.split(lead)[-1])[-1].rstrip(".")
    count = re.search(
        rf"(?<![\w-])(?<!Level )(?:{_COUNT}) (?:[^\W\d][\w'’-]*+ ?){{1,4}}$", clause, re.IGNORECASE
    )
    if _is_title(clause) or (not count and len(clause.split()) <= 4 and not _ARTICLE.search(clause, 1)):
        return re.sub(r"^(?:an?|the) ", "", clause), ""
    article = _ARTICLE.search(clause)
    capitals = re.search(r"(?<= )(?:[A-Z][\w'’.-]* )*[A-Z][\w'’-]*$", clause)
    if count and not (article and article.start() > count.start()):
        return count[0], ""
    if article:
        return article[1], ""
    if len(clause.split()) <= 7:
        return clause, ""
    return capitals[0] if capitals else " ".join(clause.split()[-3:]), _UNSURE


def _in_lines(text: str, bold: frozenset[str]) -> Naming:
    """The nearest line above that is set like a name, or else the nearest that could be one."""
    lines = text.split("\n")
    likely: tuple[int, str] | None = None
    for index in range(len(lines) - 1, max(-1, len(lines) - _LOOK_BACK), -1):
        name, sure = _line_as_name(lines[index], lines[index + 1 : index + 2], bold)
        if name and (sure or likely is None):
            near = likely and not lines[index].startswith("# ") and likely[0] - index > 3
            likely = likely if near else (index, name)
        if name and sure:
            break
    if likely is None:
        return _in_prose(lines, bold)
    index, name = likely
    whole_line = name == _trimmed(lines[index]) or _NAMED.fullmatch(lines[index])
    between = lines[index + 1 :] if whole_line else lines[index:]
    return Naming(name, "\n".join(lines[:index]), "\n".join(between))


def _line_as_name(line: str, following: list[str], bold: frozenset[str]) -> tuple[str, bool]:
    """The name that the line gives, if any, and whether it is set like one."""
    if named := _NAMED.fullmatch(line):
        return named[1], True
    name = _trimmed(line[:200])
    if not re.search(r"[^\W\d]", name) or _NOT_A_NAME.match(name):
        return "", False
    if line.startswith("# ") or name.rstrip(".") in bold:
        return name.rstrip("."), True
    runs_on = (
        following and following[0][:1].islower() and not (name.isupper() or _NOT_A_NAME.match(following[0]))
    )
    if ": " in name or name.endswith((".", "!", "?")) or runs_on or line.endswith(","):
        return "", False
    if _is_title(name):
        return name, True
    return (name, False) if len(name.split()) <= 5 else ("", False)


def _in_prose(lines: list[str], bold: frozenset[str]) -> Naming:
    """A paragraph that opens with the name, or a sentence that ends with it."""
    written = [index for index, line in enumerate(lines) if line.strip(" .,;")]
    if not written:
        return Naming("", "", "")
    index = written[-1]
    line = _trimmed(lines[index])
    name, doubt = _in_sentence(line[-300:], bold)
    if line.endswith((".", "!", "?")) and not line.startswith(name):
        doubt = _UNSURE
    return Naming(name, "\n".join(lines[:index]), "\n".join(lines[index:]), doubt)
