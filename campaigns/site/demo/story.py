"""The two sessions that the folk-tale demo has behind it, as they were noted at the table."""

from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.dice import TableDice
from campaigns.engine.procedure import Outcome
from campaigns.engine.sheet_entries import Effect
from campaigns.games.old_school.adventurers import Adventurer, Attack
from campaigns.journal import digest, pages, sessions
from campaigns.journal.writing.record import Attendee, SessionSummary
from campaigns.party.rules import clock, conditions, levels, travel, xp
from campaigns.party.rules.calendar import Calendar, Month
from campaigns.site.demo.evening import Blow, Evening
from campaigns.table import registry
from campaigns.table.state import TableState

ADVENTURE = "The Bellwether's Supper"
_MONTHS = ("Lambing", "Shearing", "Haysel", "Gleaning", "Tupping", "Folding")
_CARDER = Adventurer(
    id="",
    name="Carder",
    side=Side.FOES,
    group="Carders",
    max_hp=4,
    ac=12,
    morale=7,
    attacks=(Attack("paddle", "1d4"),),
)


def play(state: TableState) -> None:
    campaign, now, system, rules = state.campaign, state.now, state.system, state.campaign.house_rules
    state.system = registry.systems["bx"]
    campaign.house_rules = {"chosen": {"armour_class": "descending"}}
    _going_in(Evening(state, days_ago=14))
    state.system, campaign.house_rules = system, rules
    _coming_out(Evening(state, days_ago=7))
    state.now = now
    digest.refresh(campaign)


def _travel(evening: Evening, origin: str, destination: str, route: travel.Route) -> None:
    journey = travel.Journey(name=destination, origin=origin, route=route)
    evening.step(lambda board: travel.set_out(board, journey, TableDice()))


def _going_in(evening: Evening) -> None:
    note, wren, sorrel = evening.note, evening.who("Wren"), evening.who("Sorrel")
    assert isinstance(wren, Adventurer)
    calendar = Calendar(tuple(Month(name, 60) for name in _MONTHS), epoch=3 * 60 + 11)
    evening.step(lambda board: clock.set_calendar(board.put(replace(wren, xp=1_000)), calendar))
    note(
        "@ Ludder",
        "[[Hob Tarrant]] the miller, who once hid them all in a flour loft, is in the lock-up for debt",
        "[[Mistress Crake]] keeps the keys, and could mislay one for 900 gp",
        "> [[Mistress Crake]]: I am not for sale. I am very forgetful, and it is expensive to bring on",
        "thread: Buy Hob out of the lock-up",
        "Hob says there is silver under [[place:Bellwether Barrow]], and will not say how he knows",
        "! Hob robbed the barrow himself. His new millstone is the lid of its well",
        "! thread: The Weir-wife wants her lid back",
    )
    _travel(evening, "Ludder", "Nether Skipping", travel.Route(easy=4))
    note(
        "@ Nether Skipping",
        "met [[Old Nan Fettle]], whose husband followed a ewe into the barrow forty years ago",
        "promised to take him his [[item:left mitten]]",
        "thread: A promise to Nan Fettle",
        "thread: The door of three bells",
        "? the children skip to it: lamb before ewe, or it's supper for you. [[The door of three bells]]",
    )
    note(
        "they say the [[lore:Bellwether]] counts everyone who goes in, and must count the same out",
        by="Tansy",
    )
    note(
        "@ Thrumwood > Bellwether Barrow > Porch of Combs",
        "walls hung with silver combs, each with wool in it",
    )
    _fight_the_carders(evening)
    evening.cue("porch")
    note("Sorrel put an ear to a [[item:humming jar]], and rose gently to the ceiling")
    evening.step(lambda board: conditions.afflict(board, [sorrel.id], Effect("floating")))
    note("thread: What is in the humming jar?", "@ Bellwether Barrow > Ninth Stair")
    note("three bells hang at a door with no handle: a lamb's, a ewe's and a ram's")
    note('"Nobody ring anything" - Odo', by="Wren")
    evening.describe("Hob Tarrant", "Ludder's miller, and a friend.", "He stole his millstone.", "Ludder")
    evening.describe("Mistress Crake", "The gaoler. Her price is 900 gp.", "She would take 600.", "Ludder")
    evening.describe("Old Nan Fettle", "Has knitted a mitten every winter.", within="Nether Skipping")
    evening.describe(
        "Bellwether",
        "A fairy lord with a ram's head. He counts everyone who goes in, and must count the same out.",
        "He cannot count past four. Anyone after the fourth is *some*, and he keeps some.",
    )
    evening.describe(
        "The Weir-wife wants her lid back",
        truth="She has followed the millstone down the river, and reaches the mill at the end of Gleaning.",
    )
    evening.publish("A Very Forgetful Woman", ADVENTURE)


def _fight_the_carders(evening: Evening) -> None:
    rested = evening.who("Brother Aldous")
    evening.fight("The carding things", [_CARDER] * 3)
    evening.note("the wool itself had made them, and given them paddles for hands")
    evening.round(
        (2, 3),
        Blow("Carder 1", "Odo", 11),
        Blow("Carder 2", "Brother Aldous", 16, damage=4),
        Blow("Carder 3", "Wren", 6),
        Blow("Odo", "Carder 1", 14, damage=6),
        Blow("Wren", "Carder 3", 3),
    )
    evening.round((5, 4), Blow("Tansy", "Carder 2", 19, damage=5))
    evening.note("Tansy pinned one to the doorpost")
    evening.tap("rout", band=evening.who("Carder 3").band, flee="on")
    evening.tap("end_scene", scene=evening.scene)
    evening.step(lambda board: Outcome(board.put(rested)))


def _coming_out(evening: Evening) -> None:
    state, note = evening.state, evening.note
    tansy, wren, aldous = map(evening.who, ("Tansy", "Wren", "Brother Aldous"))
    session = sessions.current(state.campaign)
    session.summary = SessionSummary((Attendee(tansy.id, "", present=False, waited="outside with the mule"),))
    session.save()
    evening.step(lambda board: Outcome(board.put(replace(tansy, on_stage=False))))
    note("Sorrel, towed along on a string, was the only one high enough to read the lintel")
    note("? the ram goes first, for he is blind. [[The door of three bells]]", by="Sorrel")
    note("ram, lamb, ewe: the door opened", "@ Bellwether Barrow > Supper Room")
    pages.settle(evening.page("The door of three bells"), closed=True, outcome="ram, lamb, ewe")
    note("the [[Bellwether]] counted four guests, and was delighted", "Brother Aldous said grace")
    evening.step(lambda board: conditions.afflict(board, [aldous.id], Effect("stiff as a plank")))
    note(
        "found [[Davy Fettle]] at the foot of the table, twenty-two years old and still on the soup",
        "> [[Davy Fettle]]: tell her I'll not be long",
        "gave him the [[left mitten]], and he remembered that his hand was cold",
        "! the [[Bellwether]] cannot count past four. With Tansy there he would have kept one of them",
    )
    pages.settle(evening.page("A promise to Nan Fettle"), closed=True, outcome="kept, mitten and all")
    evening.cue("bell-room")
    guests = [character.id for character in xp.present(state.board)]
    evening.step(lambda board: clock.pass_apart(board, 5, guests, 0, "the Supper Room"))
    evening.step(lambda board: conditions.relieve(board, [aldous.id], "stiff as a plank"))
    note("thread: Davy Fettle is still at supper")
    _travel(evening, "Bellwether Barrow", "Ludder", travel.Route(easy=4, rough=1))
    note("@ Ludder")
    evening.cue("town")
    evening.step(lambda board: xp.award(board, 800, "a promise kept"))
    evening.step(lambda board: levels.level_up(board, wren.id, 2_400, levels.Gain(3)))
    note("the river is running the wrong way past the mill", "thread: Why has the river turned?")
    note("! the Weir-wife is two nights from the mill, and the goblins are running ahead of her")
    evening.describe(
        "Davy Fettle", "Nan's husband. He thinks he has been gone an hour.", within="Supper Room"
    )
    evening.publish("Four for Supper", ADVENTURE)
    evening.step(lambda board: Outcome(board.put(tansy)))
