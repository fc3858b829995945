"""A condition as English, for a report: "was left dazed", "still has a cracked rib".

Its name is whatever someone typed, so one that is not plainly a state or an injury is quoted.
"""

import re
from typing import NamedTuple

from campaigns.engine.words import listed, with_article

_EDGE = re.compile(r"\[ ?(?P<sign>[-+–—−]) ?\]")
_RULE = re.compile(rf"{_EDGE.pattern}|(?<![\w.])(?P<modifier>[-+–−]\d+)")
_STATE = re.compile(
    r"((badly|half|very|nearly|partly|still)[ -])?"
    r"(\w{2,}(?<!e)ed|\w{3,}(ing|ous|ful|less|ble)|\w+(zy|sy|ky|gy|ry)(?<!injury)(?<!ergy)(?<!enzy)(?<!osy)"
    r"|a(sleep|fraid|blaze|drift|flame|lone)|blind|bound|broken|cold|deaf|drunk|frozen|high|ill|lame|lost|mad"
    r"|insane|mute|numb|prone|shaken|sick|slow|stiff|stuck|thirsty|weak|wet|paranoid|catatonic|feverish)"
    r"(?<!blessing)(?<!poisoning)(?<!warning)(?<!wry)"
    r"($|,| (as|by|with|in|to|of|from|on|at|for|until|and|out|down|up)\b| \()"
    r"|(on|in|under|at|out|off|without|unable) ",
    re.IGNORECASE,
)
_INJURY = re.compile(
    r"(an? )?(\w+ed|broken|torn|burnt|bad|deep|flesh|head|gut|chest|leg|open) "
    r"(arm|leg|rib|ankle|wrist|hand|foot|finger|knee|jaw|nose|skull|lung|spine|back|artery|wound|cut)s?"
    r"|(an? )?(concussion|fever|limp|headache|curse|phobia)|nightmares|hiccups",
    re.IGNORECASE,
)


class Plight(NamedTuple):
    words: str
    is_state: bool  # something that one is, and not something that one has


def without_marks(text: str) -> str:
    """The text with [+] and [-] spelt out."""
    return _EDGE.sub(lambda edge: "advantage" if edge["sign"] == "+" else "disadvantage", text)


def plight(name: str) -> Plight:
    name = name.strip().rstrip(".")
    rule = _RULE.search(name)
    if rule and (label := name[: rule.start()].rstrip(" ,;:(-")):
        return plight(label)  # what it does to the dice is for the sheet
    if rule:
        rest = without_marks(name[rule.end() :]).rstrip()
        if not (modifier := rule["modifier"]):
            return Plight(f"at {'an advantage' if rule['sign'] == '+' else 'a disadvantage'}{rest}", True)
        rest = rest if re.match(r" (to|on|for|against)\b|$", rest) else f" to{rest}"
        return Plight(f"a {'bonus' if modifier[0] == '+' else 'penalty'} of {modifier[1:]}{rest}", False)
    if _INJURY.fullmatch(name):
        injury = name.lower()
        return Plight(injury if re.match(r"an? |.*s$", injury) else with_article(injury), False)
    if _STATE.match(name):
        return Plight(name.lower() if name.isupper() else name[0].lower() + name[1:], True)
    return Plight(f"the condition “{name}”", False)


def _was(names: list[str]) -> str:
    return f"{listed(names)} {'was' if len(names) == 1 else 'were'}"


def began(names: list[str], condition: str) -> str:
    words, is_state = plight(condition)
    return f"{_was(names)} left {words if is_state else f'with {words}'}."


def ended(names: list[str], condition: str) -> str:
    words, is_state = plight(condition)
    return f"{_was(names)} no longer {words}." if is_state else f"{listed(names)} no longer had {words}."


def came_and_went(names: list[str], condition: str) -> str:
    words, is_state = plight(condition)
    return f"For a time {_was(names)} {words}." if is_state else f"For a time {listed(names)} had {words}."


def still(name: str, conditions: list[str]) -> str:
    plights = list(dict.fromkeys(map(plight, conditions)))
    states = listed(words for words, is_state in plights if is_state)
    others = listed(words for words, is_state in plights if not is_state)
    if states and others:
        return f"{name} is still {states}, and has {others}."
    return f"{name} is still {states}." if states else f"{name} still has {others}."
