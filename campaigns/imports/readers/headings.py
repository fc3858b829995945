"""The headings that people give the columns of a spreadsheet."""

import re

_SPELLINGS = {
    "name": "name, names, character, character name, char, char name, pc, pc name, full name, hero,"
    " adventurer, monster, monster name, creature, foe, enemy, entity, npc, ship, ship name, vessel,"
    " item, items, item name, loot, treasure, object, thing, what, goods",
    "player": "player, player name, played by",
    "kindred": "kindred, race, ancestry, species",
    "calling": "class, character class, calling, profession",
    "level": "level, lvl, lv",
    "alignment": "alignment, align, al",
    "retainer": "retainer, hireling, henchman",
    "group": "group",
    "leader": "leader",
    "mindless": "mindless",
    "ac": "ac, armor class",
    "aac": "aac, ascending ac, ac ascending, ac asc",
    "dac": "dac, descending ac, ac descending, ac desc",
    "hd": "hd, hit dice, hit die",
    "hp": "hp, hit points, current hp, hp current, cur hp",
    "max_hp": "max hp, hp max, maximum hp, max hit points, total hp",
    "bonus": "bonus, attack bonus, to hit, ab, bab, atk bonus",
    "thac0": "thac0, thaco",
    "damage_bonus": "damage bonus, dmg bonus",
    "morale": "morale, moral, ml",
    "xp": "xp, exp, experience, experience points, xp value",
    "next_level": "next level, xp for next level, next xp, xp needed",
    "attacks": "attacks, attack, att, atk, at, no of attacks, no attacks",
    "weapon": "weapon, weapons, main weapon",
    "damage": "damage, dmg, dg, weapon damage",
    "saves": "saves, saving throws, sv",
    "save_doom": "doom, death, save doom, save death, death poison",
    "save_ray": "ray, wands, wand, save ray, save wands",
    "save_hold": "hold, paralysis, save hold, save paralysis, paralysis petrify",
    "save_blast": "blast, breath, save blast, save breath, breath attacks",
    "save_spell": "save spell, save spells",
    "spells": "spell, spells",
    "shield": "shield",
    "strength": "strength, str",
    "speed": "speed, spd, thrusters, thr",
    "intellect": "intellect, int",
    "combat": "combat, c, cbt, battle, btl",
    "instinct": "instinct, i",
    "sanity": "sanity, sanity save",
    "fear": "fear, fear save",
    "body": "body, body save",
    "health": "health, current health",
    "max_health": "max health, health max, maximum health",
    "wounds": "wounds, wounds taken, current wounds, w",
    "max_wounds": "max wounds, wounds max, maximum wounds",
    "stress": "stress",
    "armor": "armor, ap, armor points",
    "reduction": "reduction, dr, damage reduction",
    "skills": "skills",
    "fuel": "fuel",
    "max_fuel": "max fuel, fuel max, tank",
    "hull": "hull",
    "hits": "hits, hits taken",
    "quantity": "quantity, qty, count, number, no, amount, how many",
    "value": "value, worth, price, cost, each, value each, price each, unit value, unit price, true value",
    "total": "total, total value, value total, total worth, total price",
    "unit": "currency, coin, unit",
    "weight": "weight, wt, weight each, encumbrance",
    "holder": "holder, held by, carried by, carrier, owner, bearer, who",
    "place": "place, location, where, left at",
    "magical": "magical, magic",
    "appraised": "appraised",
    "notes": "notes, note, stats, statistics, stat block, statblock, stat line,"
    " personal notes, description, desc, comments, comment, details",
    "secret": "secret, secrets, warden notes, gm notes, dm notes",
}
_FIELDS = {word.replace(" ", ""): field for field, words in _SPELLINGS.items() for word in words.split(",")}
# These count only on a sheet of characters. Elsewhere "Equipment" or "Items" may head the names.
_OF_CHARACTERS = {
    "items": "gear, equipment, inventory, items, kit, loadout, possessions",
    "slots": "slots, spell slots, spells per day",
    "spells": "spells known, known spells, spellbook, prepared spells, memorized spells",
    "intelligence": "intelligence",
    "wisdom": "wisdom, wis",
    "dexterity": "dexterity, dex",
    "constitution": "constitution, con",
    "charisma": "charisma, cha, chr",
    "minimum_stress": "minimum stress, min stress, stress min, stress minimum",
    "bleeding": "bleeding",
    "trauma": "trauma, trauma response",
    "shots": "shots",
}
_CHARACTERS_FIELDS = {
    word.replace(" ", ""): field for field, words in _OF_CHARACTERS.items() for word in words.split(",")
}
_COINS = re.compile(r"\b(?:in )?(?:[gscep]p|gold|silver|copper|[km]?cr|credits|coins|cn)\b")


def words_of(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading[:80].casefold().replace("armour", "armor")))


def field_of(heading: str) -> str:
    """The field that a column holds, or nothing. "Hit-Points", "HP (max)" and "Value in gp" are all known."""
    if len(heading) > 60:
        return ""
    words = words_of(heading)
    for spelling in (words, words_of(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", heading)), _COINS.sub("", words)):
        if field := _FIELDS.get(spelling.replace(" ", "")):
            return field
    return "value" if words in ("gp", "gold", "credits") else ""


def characters_field_of(heading: str) -> str:
    return _CHARACTERS_FIELDS.get(words_of(heading).replace(" ", ""), "")
