"""The highlights that any scene can have: a Panic, and a failed save."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from campaigns.engine.stories.deeds import Deed
from campaigns.engine.stories.naming import Names, row_name, with_article
from campaigns.engine.stories.telling import Account, Highlight, runs


def panics_and_saves(account: Account) -> Iterator[Highlight]:
    """Those who panicked or failed the same save one after another are told together.

    Only the first Panic of each is told.
    """
    rolls = [deed for deed in account.deeds if deed.verb in ("panic", "fail")]
    names = Names(account.deeds)
    names(*(deed.who for deed in rolls))
    panics = Counter(deed.who.id for deed in account.deeds[account.since :] if deed.verb == "panic")
    for at, alike in runs(account, "panic"):
        if at >= account.since and (new := [deed for deed in alike if deed.who.id in panics]):
            again = min([panics.pop(deed.who.id, 1) for deed in new]) > 1
            yield Highlight(at, 86, "panic", partial(_panic, names, new, again), "bad")
    for at, alike in runs(account, "fail", lambda deed: deed.means):
        ours = any(deed.who.ours for deed in alike)
        say = partial(_failed_save, names, alike)
        yield Highlight(at, 61 if ours else 45, "save", say, "bad" if ours else "good")


def _panic(names: Names, panics: Sequence[Deed], again: bool) -> str:
    row = row_name(panics[0].means) if len(panics) == 1 else ""
    panicked = f"{names(*(deed.who for deed in panics))} panicked" + (f" ({row})" if row else "")
    return panicked + ", not for the last time" * again


def _failed_save(names: Names, failures: Sequence[Deed]) -> str:
    return f"{names(*(deed.who for deed in failures))} failed {with_article(failures[0].means)}"
