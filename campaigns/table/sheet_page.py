"""A sheet as a page to print. It has only what its player may see, since the Warden may hand it over."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaigns.engine.creatures import Creature
from campaigns.table import access
from campaigns.table.panels.people import roster_entry
from campaigns.table.panels.sheets import sheet_view
from campaigns.table.state import TableState


@never_cache
def printable(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    state = TableState(campaign.id)
    creature = state.board.find(who, Creature)
    if creature is None or creature.transient or not viewer.acts_for(who):
        raise Http404
    context = {
        "campaign": campaign,
        "campaign_id": campaign.id,
        "role": viewer.role,
        "sheet": sheet_view(state, creature),
        "vitals": roster_entry(state, creature, numbers=False),
    }
    return render(request, "table/print.html", context)
