"""Finds the pages that a few names lead to, without reading the names of all the others."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import QuerySet

from campaigns.journal.models import Page, name_key
from campaigns.journal.writing.links import Entry, Kind, PageIndex
from campaigns.models import Campaign

_NAMES_A_QUERY = 500


def entries(pages: QuerySet[Page]) -> list[Entry]:
    rows = pages.order_by().values_list("id", "key", "name", "kind", "former_names", "secret")
    # Sorted here: asked for this order, SQLite may read every page in place of the index by name.
    return [
        Entry(key, name, Kind(kind), tuple(former.splitlines()), secret)
        for _, key, name, kind, former, secret in sorted(rows)
    ]


class PageLookup:
    """Reads the pages of the `expected` names at once, and those of any other name when it is asked for."""

    def __init__(self, campaign: Campaign, expected: Iterable[str]) -> None:
        self._pages = Page.objects.filter(campaign=campaign.pk)
        self._by_key: dict[str, list[Entry]] = {}
        self._fetch(list(set(map(name_key, expected))))

    def index(self, *, secrets: bool) -> PageIndex:
        return _LookedUp(self, secrets)

    def called(self, name: str) -> list[Entry]:
        """The pages that may have this name now."""
        if (key := name_key(name)) not in self._by_key:
            self._fetch([key])
        return self._by_key[key]

    @cached_property
    def renamed(self) -> list[Entry]:
        return entries(self._pages.exclude(former_names=""))

    def _fetch(self, keys: list[str]) -> None:
        self._by_key.update((key, []) for key in keys)
        for first in range(0, len(keys), _NAMES_A_QUERY):
            for entry in entries(self._pages.filter(name_key__in=keys[first : first + _NAMES_A_QUERY])):
                self._by_key.setdefault(name_key(entry.name), []).append(entry)


class _LookedUp(PageIndex):
    def __init__(self, lookup: PageLookup, secrets: bool) -> None:
        super().__init__()
        self._lookup, self._secrets = lookup, secrets

    def find(self, name: str) -> Entry | None:
        return self._index_of(self._lookup.called(name)).find(name) or self._renamed.find(name)

    @cached_property
    def _renamed(self) -> PageIndex:
        return self._index_of(self._lookup.renamed)

    def _index_of(self, found: list[Entry]) -> PageIndex:
        return PageIndex(entry for entry in found if self._secrets or not entry.secret)
