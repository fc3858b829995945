from campaigns.engine.creatures import Side
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.table.models import Plan
from combat.prep import bestiary
from combat.prep.fights import fights_of, write_fight
from combat.rules.morale.procedure import MORALE
from tests.permissions.kit import MARKER, WARDEN, Route

FOE = Adventurer(id="", name=MARKER, group=MARKER, notes=MARKER, side=Side.FOES)


def a_beast(campaign):
    bestiary.keep(campaign, [FOE])
    return [campaign.id, campaign.beasts.get(name=MARKER).id]


def a_fight(campaign):
    a_beast(campaign)
    return [
        campaign.id,
        Plan.objects.create(campaign=campaign, name=MARKER, pieces=write_fight(MORALE, [FOE])).id,
    ]


def a_foe(campaign):
    _, plan = a_fight(campaign)
    return [campaign.id, plan, fights_of(campaign, id=plan)[0].rows[0].key]


def a_stocked_campaign(campaign):
    return a_fight(campaign)[:1]


ROUTES = {
    "fights": Route(WARDEN, a_stocked_campaign, "bx"),
    "fight": Route(WARDEN, a_fight, "bx"),
    "fight-new-foe": Route(WARDEN, a_fight, "bx"),
    "fight-foe": Route(WARDEN, a_foe, "bx"),
    "bestiary": Route(WARDEN, a_stocked_campaign, "bx"),
    "new-beast": Route(WARDEN),
    "beast": Route(WARDEN, a_beast, "bx"),
}
