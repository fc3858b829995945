"""Readers are given what a generator wrote, and then what a vandal made of it.

For a long search, set FUZZ to a number of examples: it also lifts the fixed seed.
"""

import json
import os
import tomllib
from pathlib import Path

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.engine import limits
from campaigns.engine.notation import parse
from campaigns.engine.refusal import Refused
from campaigns.games.mothership.spacers import Spacer, Weapon
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import SHIELD, WEAPONS
from campaigns.imports.creatures import for_play, mob
from campaigns.imports.readers import character_file
from campaigns.imports.readers.entries import Context, Game, Kind
from campaigns.imports.readers.reading import read_file
from tests.imports.kit import INPUTS, part, read
from tests.imports.test_foundry import DOLMENWOOD_ADVENTURER, DOLMENWOOD_CREATURE

FUZZ = int(os.environ.get("FUZZ", 0))
search = settings(
    max_examples=FUZZ or 100,
    derandomize=not FUZZ,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

names = st.sampled_from(
    ["Bog Imp", "Eel, Marsh", "Zoë’s Hound", "Lord of Moths", "GRUB", "Will-o’-Wisp", "Ox"]
)
dice = st.builds(
    "{}d{}{}".format, st.integers(1, 4), st.sampled_from([4, 6, 10]), st.sampled_from(["", "+1", "-1"])
)
prose = st.sampled_from(
    ["", "It hunts by night.", "Attacks on sight. Has 3 heads, and 2d6 gp.", "- **Slime:** Save vs death."]
)
old_school = st.fixed_dictionaries(
    {
        "name": names,
        "ac": st.integers(9, 24),
        "hd": st.integers(1, 20),
        "hp": st.integers(1, 120),
        "bonus": st.integers(-1, 12),
        "damage": dice,
        "morale": st.integers(2, 12),
        "xp": st.integers(5, 9000),
    }
)
mothership = st.fixed_dictionaries(
    {"name": names},
    optional={"armor": st.integers(0, 30), "damage": dice, "combat": st.integers(1, 99)},
).flatmap(lambda stats: st.integers(1, 99).map(lambda n: {**stats, "instinct": n, "max_wounds": n % 5 + 1}))


def bx_pairs(foe, long):
    labels = ["Armour Class", "Hit Dice", "Attacks", "THAC0", "Saving Throws", "Morale", "XP"]
    values = [
        f"{19 - foe['ac']} [{foe['ac']}]",
        f"{foe['hd']}* ({foe['hp']}hp)",
        f"2 × claw ({foe['damage']}), 1 × bite (1d12)",
        f"{19 - foe['bonus']} [{foe['bonus']:+}]",
        "D12 W13 P14 B15 S16 (1)",
        str(foe["morale"]),
        f"{foe['xp']:,}",
    ]
    return list(zip(labels if long else ["AC", "HD", "Att", "THACO", "SV", "ML", "XP"], values, strict=True))


def wrapped(text, random):
    return "".join(word + random.choice("  \n") for word in text.split()).strip()


def dolmenwood(foe):
    return (
        f"Level {foe['hd']} AC {foe['ac']} HP {foe['hd']}d8 ({foe['hp']}) Saves D8 R9 H10 B11 S12 Attacks "
        f"Great claw ({foe['bonus']:+}, {foe['damage']}) Speed 40 Morale {foe['morale']} XP {foe['xp']:,}"
    )


def typed(foe, random):
    if "instinct" in foe:
        colon, (opener, closer) = random.choice([":", ": ", " "]), random.choice(["[]", "()", ("(", "")])
        parts = [f"C{colon}{foe['combat']}"] if "combat" in foe else []
        parts += [f"Rasp {foe['damage']} DMG"] if "damage" in foe else []
        parts += [
            f"{mark}{colon}{foe[key]}" for mark, key in (("I", "instinct"), ("AP", "armor")) if key in foe
        ]
        return f"{foe['name']} {opener}{' '.join(parts)} W{colon}{foe['max_wounds']}(10){closer}"
    pairs = bx_pairs(foe, long=random.random() < 0.5)
    line = ", ".join(map(" ".join, pairs))
    return random.choice(
        [
            f"{foe['name']}: {line}",
            f"{foe['name']} ({line})",
            f"{foe['name']}\nA beast of the fens.\n{wrapped(line, random)}",
            f"**{foe['name']}** " + "; ".join(f"**{label}** {value}" for label, value in pairs),
            f"## {foe['name']}\n\n" + "\n".join(f"- **{label}:** {value}" for label, value in pairs),
            f"## {foe['name']}\n\n" + "\n\n".join(f"{label}\n\n{value}" for label, value in pairs),
            f"# {foe['name']}\n| | |\n|-|-|\n"
            + "\n".join(f"| {label} | {value} |" for label, value in pairs),
            f"{foe['name']}\n" + "\n".join(f"{label}\t{value}" for label, value in pairs),
            f"{foe['name']}\nSmall Bug—Animal Intelligence—Neutral\n{wrapped(dolmenwood(foe), random)}",
        ]
    )


@search
@given(
    st.lists(st.tuples(old_school | mothership, prose), min_size=1, max_size=4),
    st.randoms(use_true_random=True),
)
def test_a_bestiary_reads_back_however_it_is_typed(creatures, random):
    blocks = [f"{typed(foe, random)}\n{words}".strip() for foe, words in creatures]
    text = random.choice(["\n", "\n\n", "\r\n"]).join(blocks)
    wanted = [foe for foe, _ in creatures]
    reading = read(text)
    assert len(reading["read"]) == len(wanted), text
    assert list(map(part, reading["read"], wanted)) == wanted, text
    assert reading["warnings"] == [], text


CASES = tomllib.loads(Path(__file__).with_name("stat_blocks.toml").read_text("utf-8"))["cases"]
SAMPLES = [case["text"] for case in CASES]
SAMPLES += [path.read_text("utf-8") for path in sorted(INPUTS.rglob("*.*"))]
SCRAPS = [
    *'()[]|,;:"\n\t*#-/×½d0²٣İ\ud800\x00',
    "9" * 30,
    "AC ",
    "HD ",
    "W:",
    "Name",
    "<b>",
    "</p>",
    "1-",
    " or ",
    "&#0;",
]


@st.composite
def vandalised(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 6))):
        place = draw(st.integers(0, len(text)))
        text = text[:place] + draw(st.sampled_from(["", *SCRAPS])) + text[place + draw(st.integers(0, 8)) :]
    return text.encode("utf-8", "surrogatepass")


def check_sound(data, **context):
    """Whatever is read makes a sheet that can be stored, opened again and rolled for."""
    try:
        reading = read_file(data, Context(**context))
    except Refused:
        return
    assert b"\\u0000" not in msgspec.json.encode(reading).replace(b"\\\\", b"")
    for entry in (for_play(found, Game.OLD_SCHOOL) for found in reading.entries):
        assert 0 < len(entry.name) <= limits.NAME
        for attack in (*entry.attacks, *entry.weapons):
            assert str(parse(attack.damage)) == attack.damage
        for sheet in mob(entry, entry.game).members[:2] if entry.kind in (Kind.FOE, Kind.CHARACTER) else ():
            assert msgspec.json.decode(msgspec.json.encode(sheet), type=type(sheet)) == sheet


@search
@given(vandalised() | st.binary(), st.booleans(), st.sampled_from([None, *Kind]))
def test_anything_is_read_soundly_or_refused(data, descending, expected):
    check_sound(data, descending=descending, expected=expected)


ACTORS = [path.read_bytes() for path in sorted(INPUTS.rglob("*.json"))] + [
    character_file.write(sheet, with_secret=True)
    for sheet in (
        Spacer(id="", name="Rook", max_health=9, weapons=(Weapon("Rifle"),)),
        Adventurer(id="", name="Ann", max_hp=6, weapons=WEAPONS[:1], shield=SHIELD),
    )
]
ACTORS += [DOLMENWOOD_CREATURE.encode(), DOLMENWOOD_ADVENTURER.encode()]


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


junk = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from([*SCRAPS, "character", "ship", [], {}, [1]])
)


@search
@given(st.sampled_from(ACTORS), st.data())
def test_an_actor_with_values_of_any_type_is_read_soundly_or_refused(source, data):
    actor = json.loads(source)
    spots = list(places(actor))
    for _ in range(3):
        holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        holder[key] = data.draw(junk)
    check_sound(json.dumps(actor).encode())


notation = st.lists(st.sampled_from([*"dD%+-–x×* ()0169²٣", "10", "[+]", "[-]", "9" * 12]), max_size=12).map(
    "".join
)


@search
@given(notation | st.text(max_size=20))
def test_dice_are_refused_or_read_the_same_when_written_out(text):
    try:
        expression = parse(text)
    except Refused:
        return
    assert sum(term.count for term in expression.terms) <= limits.DICE
    assert str(parse(str(expression))) == str(expression)


@search
@given(
    st.lists(
        st.tuples(st.sampled_from("+-–"), st.integers(0, 20), st.integers(1, 100)), min_size=1, max_size=5
    ),
    st.data(),
)
def test_spaces_and_case_do_not_change_dice(terms, data):
    space, d = data.draw(st.sampled_from(["", " ", "\xa0"])), data.draw(st.sampled_from("dD"))
    expression = parse(space.join(f"{sign}{space}{count}{d}{sides}" for sign, count, sides in terms))
    assert [("+" if term.times > 0 else "-", term.count, term.sides) for term in expression.terms] == [
        (sign.replace("–", "-"), count, sides) for sign, count, sides in terms
    ]
