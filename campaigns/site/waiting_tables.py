"""Which of a Warden's tables are waiting for them, for the home page."""

import threading
from contextlib import suppress

from cachetools import LRUCache, cached
from django.http import Http404

from campaigns.models import Campaign
from campaigns.table import awaited
from campaigns.table.state import TableState

_CACHED_TABLES = 10_000


def with_what_they_await(warden_id: int) -> list[tuple[Campaign, list[str]]]:
    """The Warden's campaigns, each with what it needs of them. Those that wait come first, then the newest.

    It takes a few queries for them all, and reads only the tables in play that have changed since last time.
    """
    campaigns = Campaign.objects.filter(warden=warden_id).select_related("table").order_by("-created")
    in_play = awaited.tables_in_play([campaign.table for campaign in campaigns])
    asked = {}
    for table in in_play:
        with suppress(Http404):  # deleted this moment
            asked[table.pk] = _awaited(table.pk, table.revision, table.stamp)
    tables = [(campaign, asked.get(campaign.id, [])) for campaign in campaigns]
    return sorted(tables, key=lambda pair: not pair[1])


@cached(LRUCache(_CACHED_TABLES), lock=threading.Lock())
def _awaited(campaign_id: str, revision: int, stamp: str) -> list[str]:
    """`revision` and `stamp` are only the cache's key: any change to a table rewrites one of them."""
    return awaited.from_warden(TableState(campaign_id))
