"""Where imported foes go, and fights as scenario files."""

from campaigns.transfer import hooks
from campaigns.transfer.readers.entries import Kind
from campaigns.transfer.rounds.writing import Format
from combat.prep import pasting
from combat.rules import scenario_writers
from combat.rules.morale import scenario as morale
from combat.rules.mothership import scenario as mothership
from combat.rules.old_school.armoury import armoury_of
from combat.rules.speed_dice import scenario as speed_dice

hooks.stores[Kind.FOE] = pasting.BESTIARY
hooks.prepared_fights.append(pasting.prepared_fight)
hooks.armouries.append(lambda live: armoury_of(live.board).weapons)
hooks.formats["mothership"] = Format(scenario_writers.write_mothership, mothership.run)
hooks.formats["morale"] = Format(scenario_writers.write_morale, morale.run)
hooks.formats["speed_dice"] = Format(scenario_writers.write_speed_dice, speed_dice.run)
