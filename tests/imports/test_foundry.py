import json

import pytest

from campaigns.engine.refusal import Refused
from tests.imports.kit import INPUTS, only, part, read


def actor(game, **changes):
    """A sample, with values changed by paths such as `other__stress__label`."""
    raw = json.loads((INPUTS / f"foundry-{game}.json").read_text("utf-8"))
    for path, value in changes.items():
        *parents, last = path.split("__")
        holder = raw if last in raw and not parents else raw.get("system") or raw["data"]
        for key in parents:
            holder = holder.setdefault(key, {})
        holder[last] = value
    return json.dumps(raw)


def item(type, name="Thing", /, **system):
    return {"name": name, "type": type, "system": system}


def test_a_mothership_character():
    want = {
        "combat": 41,
        "speed": 33,
        "health": 9,
        "max_health": 16,
        "wounds": 1,
        "max_wounds": 3,
        "stress": 5,
    }
    want |= {"armor": 7, "damage": "3d10", "secret": "Carries the parasite."}
    entry = only(actor("mothership"))
    assert part(entry, want) == want
    assert "parasite" not in entry["notes"]


def test_an_old_school_monster():
    want = {"ac": 13, "hp": 9, "hd": 2, "bonus": 1, "morale": 8, "xp": 20, "damage": "1d6"}
    assert part(only(actor("ose")), want) == want


@pytest.mark.parametrize(
    "biography",
    [
        "<section class='secret revealed' id='a'><section>x</section>MARK</section>Open",
        '<p>Open</p><SECTION id="secret-1" CLASS="wide secret"><p>MARK',
        "Open<section\nclass=secret>MARK</section>",
    ],
)
def test_secret_sections_stay_secret(biography):
    entry = only(actor("mothership", biography=biography, items=[item("ability", description=biography)]))
    assert "Open" in entry["notes"]
    assert "MARK" in entry.pop("secret")
    assert "MARK" not in json.dumps(entry)


def test_a_stat_that_is_switched_off_is_ignored():
    off = {"value": 10, "enabled": False}
    entry = only(actor("mothership", type="creature", stats__speed=off, stats__armor=off, items=[]))
    assert part(entry, ["kind", "speed", "armor"]) == {"kind": "foe", "speed": "absent", "armor": 0}


@pytest.mark.parametrize("change", [{"other__stress__label": "Calm"}, {"other__stress__min": "20"}])
def test_odd_stress_is_named(change):
    assert read(actor("mothership", **change))["warnings"][0].startswith("Rook Adeyemi, stress:")


def test_mothership_weapons_and_skills():
    weapons = [item("weapon", damage=dice, antiArmor=True) for dice in ("1d5 [+]", "Str/10", "special")]
    reading = read(actor("mothership", items=[*weapons, item("skill", "Zero-G", bonus="15")]))
    (entry,) = reading["read"]
    assert [(weapon["damage"], weapon["anti_armor"]) for weapon in entry["weapons"]] == [
        ("1d5 [+]", True),
        ("3", True),
    ]
    assert entry["skills"] == [{"name": "Zero-G", "bonus": 15}]
    assert "“special” is not dice" in reading["warnings"][0]


@pytest.mark.parametrize("used", [("speed", "combat"), ("thrusters", "battle")])
def test_a_ship_uses_the_pair_of_stats_that_is_filled_in(used):
    stats = {name: {"value": 10} for name in ("speed", "combat", "thrusters", "battle")}
    stats |= {used[0]: {"value": 37}, used[1]: {"value": 10}}
    entry = only(actor("mothership", type="ship", stats=stats, supplies__fuel={"value": 8, "max": 12}))
    want = {"kind": "ship", "speed": 37, "combat": 10, "fuel": 8, "max_fuel": 12}
    assert part(entry, want) == want


@pytest.mark.parametrize(
    ("dexterity", "ac"), [(3, 13), (5, 14), (8, 15), (9, 16), (13, 17), (17, 18), (18, 19)]
)
def test_a_characters_ac_is_worked_out(dexterity, ac):
    items = [
        item("armor", type="light", equipped=True, aac={"value": 14}),
        item("armor", type="heavy", equipped=False, aac={"value": 16}),
        item("armor", type="shield", equipped=True, aac={"value": 1}),
    ]
    changes = {"scores__dex__value": dexterity, "aac__mod": 1, "details__xp": {"value": 150, "next": 2000}}
    entry = only(actor("ose", type="character", items=items, **changes))
    want = {"ac": ac, "shield": True, "xp": 150, "next_level": 2000}
    assert part(entry, want) == want


def test_descending_numbers_stand_in_for_missing_ones():
    entry = only(actor("ose", aac={}, thac0={"value": "15"}, hp__hd="1d8-1"))
    assert part(entry, ["ac", "bonus", "hd"]) == {"ac": 13, "bonus": 4, "hd": 0}


def test_a_compendium_with_faults():
    def line(id, name, **changes):
        return json.dumps({**json.loads(actor("ose", name=name, **changes)), "_id": id})

    lines = [line("a", "Old"), line("b", "Gone"), line("c", "Cut")[:60], json.dumps(item("spell", "Light"))]
    lines += [line("a", "New", details__morale="Varies"), '{"$$deleted": true, "_id": "b"}']
    reading = read("\n".join(lines))
    assert [entry["name"] for entry in reading["read"]] == ["New"]
    assert [warning[:12] for warning in reading["warnings"]] == [
        "Line 3 (Cut)",
        "“Light” is l",
        "New, morale:",
    ]


@pytest.mark.parametrize(
    "form",
    ["[{0}, {1}]", '{{"actors": [{0}, {1}]}}', "{0}\n{1}", "{0}{1}", "// Mine\n```json\n[{0}, {1}]\n```"],
)
def test_several_actors(form):
    assert len(read(form.format(actor("ose"), actor("mothership")))["read"]) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 200_000, "nested"),
        ('{"a":' * 100 + "1" + "}" * 100, "nested"),
        ('{\n "name": "Rook",\n "system": {', "cut short at line 3"),
        ('{"name": "Rook", "system": {"abilities": {}}}', "not a Mothership, Old-School"),
    ],
    ids=["lists", "objects", "cut", "another game"],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text)


@pytest.mark.parametrize("system", [{"hp": {"value": 4}, "armor": 1}, {"stats": {"str": {"value": 9}}}])
def test_another_system_with_keys_of_the_same_name_is_not_taken_for_ours(system):
    with pytest.raises(Refused, match="“Rook” is left out"):
        read(json.dumps({"name": "Rook", "type": "character", "system": system}))


def lines(entry):
    return [
        (attack["name"], attack["damage"], attack["count"], attack["bonus"], attack["instead"])
        for attack in entry["attacks"]
    ]


def test_a_monsters_attacks_are_gathered_by_colour():
    items = [
        item("weapon", "Claw", damage="1d4", pattern="red", counter={"max": 2}),
        item("weapon", "Spear", damage="1d6", pattern="green", bonus=1),
        item("weapon", "Bite", damage="1d8", pattern="red"),
    ]
    entry = only(actor("ose", items=items, saves={"death": {"value": "12"}, "wand": {"value": 0}}))
    assert lines(entry) == [
        ("Claw", "1d4", 2, None, False),
        ("Bite", "1d8", 1, None, False),
        ("Spear", "1d6+1", 1, 2, True),
    ]
    assert part(entry, ["save_doom", "save_ray"]) == {"save_doom": 12, "save_ray": "absent"}


@pytest.mark.parametrize(
    ("game", "changes", "field", "value"),
    [
        ("ose", {"hp__hd": "6d8", "thac0": {"value": 19, "bba": 0}}, "bonus", "absent"),
        ("ose", {"thac0": {"value": 12, "bba": 1}}, "bonus", 1),
        ("ose", {"ac__value": 2}, "ac", 13),
        ("ose", {"items": [item("weapon", damage="1d4", pattern="transparent")] * 2}, "damage", "1d4"),
        ("mothership", {"stats__combat__mod": 5}, "combat", 41),
    ],
)
def test_what_a_sheet_leaves_unsure_is_named(game, changes, field, value):
    reading = read(actor(game, **changes))
    assert (reading["read"][0].get(field, "absent"), len(reading["warnings"])) == (value, 1)
    assert f", {field}: " in reading["warnings"][0]


def dolmenwood(type, items=(), **system):
    saves = {"doom": 11, "ray": 12, "hold": 13, "blast": 14, "spell": 15}
    system = {"level": 2, "hp": {"value": 7, "max": 9}, "ac": 14, "saves": saves} | system
    return json.dumps({"name": "Burr", "type": type, "system": system, "items": list(items)})


def attack(name, group, bonus=1, count=1, type="attack"):
    keys = ("attackName", "attackGroup", "attackBonus", "numAttacks", "attackType", "attackDamage")
    return dict(zip(keys, (name, group, bonus, count, type, "1d4"), strict=True))


DOLMENWOOD_CREATURE = dolmenwood(
    "Creature",
    attacks=[attack("Howl", "c", 0, type="save"), attack("Claw", "a", count=2), attack("Dart", "b", 3)],
    morale=8,
    xpAward=35,
    intelligence="mindless",
    specialAbilities=[{"name": "Burrs", "description": "Stick for [[/r 1d6]] days."}],
)
DOLMENWOOD_ADVENTURER = dolmenwood(
    "Adventurer",
    [
        item("Kindred", "Mossling"),
        item("Class", "Hunter", xpThresholds=[0, 100, 250]),
        item("Armor", ac=13, armorType="armor", equipped=True),
        item("Armor", ac=1, armorType="shield", equipped=True),
        item("Weapon", "Sling", damage="1d4"),
        item("Weapon", "Club", damage="1d6", equipped=True),
    ],
    kindred="human",
    attack=1,
    abilities={"dexterity": {"score": 16}},
    adjustments={"ac": 1, "hp": {"max": 2}},
    xp={"value": 120, "nextLevel": 2000},
    background={"notes": "Shy.<section class='secret'>A spy.</section>"},
)


def test_a_dolmenwood_creature():
    reading = read(DOLMENWOOD_CREATURE)
    (entry,) = reading["read"]
    want = {"kind": "foe", "ac": 14, "hd": 2, "hp": 7, "bonus": 1, "morale": 8, "xp": 35, "mindless": True}
    want |= {"save_blast": 14, "notes": "Burrs: Stick for 1d6 days."}
    assert part(entry, want) == want
    assert lines(entry) == [("Claw", "1d4", 2, None, False), ("Dart", "1d4", 1, 3, True)]
    assert "Howl is met with a save" in reading["warnings"][0]


def test_a_dolmenwood_adventurer():
    want = {"kind": "character", "kindred": "Mossling", "class": "Hunter", "ac": 17, "max_hp": 11, "bonus": 1}
    want |= {"xp": 120, "next_level": 250, "weapon": "Club", "shield": True, "secret": "A spy."}
    assert part(only(DOLMENWOOD_ADVENTURER), want) == want


def character(items=(), **changes):
    blank = {"ac": {"value": 9}, "aac": {"value": 10}}
    return actor("ose", type="character", items=list(items), **blank, **changes)


def worn(type, ascending, descending):
    return item("armor", type=type, equipped=True, aac={"value": ascending}, ac={"value": descending})


@pytest.mark.parametrize(
    ("items", "changes", "ac"),
    [
        ([], {"ac__mod": "1"}, 11),
        ([], {"ac__mod": -1}, 9),
        ([], {"ac__mod": 2, "aac__mod": 2}, 12),
        ([worn("heavy", 10, 3)], {"ac__mod": 1}, 17),
        ([worn("heavy", 16, 9), worn("shield", 1, 9)], {}, 17),
        ([worn("light", 10, 7), worn("shield", 10, 1)], {}, 13),
        ([worn("heavy", 10, 0)], {}, 19),
    ],
)
def test_ac_comes_from_whichever_kind_the_sheet_keeps(items, changes, ac):
    reading = read(character(items, **changes))
    assert (reading["read"][0]["ac"], reading["warnings"]) == (ac, [])


@pytest.mark.parametrize(("descending", "ac"), [(False, 11), (True, 12)])
def test_where_the_kinds_of_ac_differ_the_campaigns_is_used_and_named(descending, ac):
    reading = read(character(aac__mod=1, ac__mod=2), descending=descending)
    assert reading["read"][0]["ac"] == ac
    assert "differs between the two kinds" in reading["warnings"][0]


SWORD_AND_BOW = [
    item("weapon", "Sword", damage="1d8", melee=True),
    item("weapon", "Bow", damage="1d6", missile=True),
]


@pytest.mark.parametrize(
    ("mod", "bonus", "bow", "warnings"),
    [
        ({"melee": 2, "missile": 2}, 3, None, 0),
        ({"melee": 0, "missile": 1}, 1, 2, 1),
        ({"melee": "2"}, 3, 1, 1),
        (1, 2, None, 0),
    ],
)
def test_a_sheets_bonuses_to_hit_are_carried_over(mod, bonus, bow, warnings):
    reading = read(character(SWORD_AND_BOW, thac0__mod=mod))
    (entry,) = reading["read"]
    assert (entry["bonus"], [attack["bonus"] for attack in entry["attacks"]]) == (bonus, [None, bow])
    assert len(reading["warnings"]) == warnings


def test_a_weapons_bonus_to_hit_adds_no_damage():
    entry = only(dolmenwood("Adventurer", [item("Weapon", "Axe", damage="1d6", toHitBonus=2)], attack=1))
    assert lines(entry) == [("Axe", "1d6", 1, 3, False)]


def test_dolmenwood_adjustments_are_added():
    adjustments = {"saves": {"ray": 1, "spell": "-2"}, "abilities": {"dexterity": {"score": 1, "mod": 1}}}
    entry = only(dolmenwood("Adventurer", abilities={"dexterity": {"score": 12}}, adjustments=adjustments))
    want = {"save_doom": 11, "save_ray": 13, "save_spell": 13, "ac": 12}
    assert part(entry, want) == want


@pytest.mark.parametrize(
    ("share", "retainer"), [("quarter", True), (True, True), ("", False), ("none", False)]
)
def test_a_share_of_treasure_marks_a_retainer(share, retainer):
    assert only(dolmenwood("Adventurer", retainer=share)).get("retainer", False) == retainer


def test_a_dolmenwood_creatures_hp_dice_need_not_match_its_level():
    entry = only(dolmenwood("Creature", hpDice="1d4"))
    assert (entry["hd"], entry["hit_dice"], entry["hp"]) == (2, "1d4", 7)


def test_older_and_newer_mothership_armour_add_up():
    suits = [
        item("armor", equipped=True, **points) for points in ({"bonus": "5"}, {"armorPoints": 2, "bonus": 2})
    ]
    assert only(actor("mothership", items=[*suits, item("armor", bonus=9)]))["armor"] == 7


BLESSED = {"effects": [{"name": "Blessed", "changes": [{"key": "system.thac0.bba", "value": "1"}]}]}


@pytest.mark.parametrize(
    ("text", "warning", "note"),
    [
        (character(details__xp={"value": 9, "bonus": 10}), "XP bonus of +10%", "XP bonus: +10%"),
        (character(details__xp={"value": 9, "share": 25}), "share of 25%", ""),
        (character(initiative__mod=1), "initiative: The sheet's modifier of +1", ""),
        (character([item("item", "Ring") | BLESSED]), "“Blessed”", ""),
        (actor("ose", ac__mod=1), "ac: The sheet's modifier of +1", ""),
        (actor("mothership", items=[item("weapon", damage="1d10", bonus=5)]), "+5 that “Thing” gives", ""),
        (dolmenwood("Adventurer", adjustments={"xpModifier": -5}), "XP bonus of -5%", "XP bonus: -5%"),
        (dolmenwood("Adventurer", adjustments={"skills": {"listen": -1}}), "listen -1", "skills listen -1"),
    ],
    ids=lambda value: value[:20],
)
def test_a_number_with_no_place_here_is_named(text, warning, note):
    reading = read(text)
    assert warning in " ".join(reading["warnings"])
    assert note in reading["read"][0]["notes"]


def test_money_and_treasure_are_in_the_notes():
    things = [item("Treasure", "Pearl", quantity=6)]
    notes = only(dolmenwood("Adventurer", things, coins={"gold": 12, "silver": 0}))["notes"]
    assert notes.splitlines() == ["Coins: 12 gold", "Also: Pearl ×6"]
