"""A weapon or a spell in a sentence, however its name was typed."""

import re
from string import capwords

from msgspec import Struct

from campaigns.engine.stories.naming import in_lower_case
from campaigns.engine.words import with_article

_BLADES = "axe|blade|cleaver|cutlass|cutter|glaive|halberd|hatchet|machete|sabre|scimitar|scythe|sickle|sword"
_SHOOTERS = "blaster|bow|cannon|carbine|gun|laser|launcher|musket|pistol|revolver|rifle|smg"
_OTHERS = """baton|bar|chain|club|cudgel|dagger|dart|drill|flail|grenade|hammer|harpoon|javelin|knife|lance|
    mace|maul|paddle|pick|pike|pipe|polearm|probe|rapier|saw|scalpel|shovel|sling|spear|staff|star|stick|
    thrower|torch|welder|whip|wrench"""
_NATURAL = """beak|bite|breath|butt|claw|fang|fist|hand|hoof|hoove|horn|jaw|kick|mandible|pincer|punch|slam|
    spit|sting|stinger|tail|talon|teeth|tendril|tentacle|tongue|touch|tusk"""
_NOT_A_THING = ("", "attack", "weapon", "unarmed", "melee")


def _ends_in(nouns: str, name: str) -> bool:
    return bool(re.search(rf"({nouns})s?$", name, re.IGNORECASE | re.VERBOSE))


class Arm(Struct, frozen=True):
    name: str = ""  # after "Wren's". Empty if there is nothing to name
    held: str = ""  # " with an axe". Empty for a claw, and for a name that may be a proper one
    fells: str = ""  # "cut", before "down"


def arm(typed: str) -> Arm:
    name = re.sub(r"\(.*?\)|[+-]\d+\b(?!\S)|^\d+ ?[×x] |,.*", "", typed).strip()
    if name.casefold() in _NOT_A_THING:
        return Arm(held=" bare-handed" if name.casefold() == "unarmed" else "")
    if re.search(r"['’]s |^the | of ", name, re.IGNORECASE):
        return Arm(held=f" with {name}" if name[0].isupper() and " of " not in name else "")
    if _ends_in(_NATURAL, name):
        return Arm(in_lower_case(name))
    if not _ends_in(f"{_BLADES}|{_SHOOTERS}|{_OTHERS}", name):
        is_common = name.isupper() or (" " in name and name[1:].islower())
        return Arm(in_lower_case(name) if is_common else name)
    name = in_lower_case(name)
    fells = "cut" if _ends_in(_BLADES, name) else "shot" if _ends_in(_SHOOTERS, name) else ""
    is_plural = name.endswith("s") and not name.endswith("ss")
    return Arm(name, f" with {name if is_plural else with_article(name)}", fells)


def spell_name(typed: str) -> str:
    """Its name with capitals, or "" for a sentence that was typed in place of one."""
    if len(typed.split()) > 4 or re.search(r"\b(on|at|i|my|spell)\b", typed, re.IGNORECASE):
        return ""
    return capwords(typed) if typed.islower() or typed.isupper() else typed
