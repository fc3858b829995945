"""Making a campaign, empty or ready to play."""

from typing import Any

from django.db import transaction

from campaigns.accounts import quotas
from campaigns.models import Campaign
from campaigns.site.plugins import Demo, DemoPart
from campaigns.table import registry
from campaigns.table.changing import changing
from campaigns.table.models import Table


@transaction.atomic
def found_campaign(warden: Any, name: str, system: str) -> Campaign:
    quotas.check_room(warden.pk, campaigns=1)
    theme = registry.systems[system].theme
    campaign = Campaign.objects.create(warden=warden, name=name, system=system, theme=theme)
    Table.objects.create(campaign=campaign)
    return campaign


@transaction.atomic
def found_demo(warden: Any, key: str) -> Campaign:
    demo = registry.by_key(Demo)[key]
    campaign = found_campaign(warden, demo.name, demo.system)
    for part in sorted(registry.every(DemoPart), key=lambda part: part.order):
        if part.demo == key:
            with changing(campaign.id) as state:
                part.fill(state)
    # What the demo set out is where play begins, not something to take back by a stray tap.
    campaign.steps.update(undoable=False)
    campaign.refresh_from_db()
    return campaign
