"""Deleting a campaign, with everything in it."""

from django.db import transaction

from campaigns.models import Campaign
from campaigns.table import push
from campaigns.table.state import THE_SCREEN, THE_WARDEN, TableState, socket_group


@transaction.atomic
def delete_campaign(campaign_id: str) -> None:
    state = TableState(campaign_id, lock=True)
    viewers = (THE_WARDEN, THE_SCREEN, *map(state.viewer, state.seats))
    state.dismissed += [socket_group(state.campaign, viewer) for viewer in viewers]
    Campaign.objects.filter(pk=campaign_id).delete()
    transaction.on_commit(lambda: push.publish(state, {}))
