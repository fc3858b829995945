"""The highlights that any scene can have: a Panic, and a failed save."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from campaigns.engine.stories.deeds import Deed
from campaigns.engine.stories.naming import Names, row_name
from campaigns.engine.stories.telling import Account, Highlight
from campaigns.engine.words import with_article

LONGEST_REASON = 60


def panics_and_saves(account: Account) -> Iterator[Highlight]:
    """Those who panicked or failed the same save in one round are told together, and only a first Panic."""
    names, panics = Names(account.deeds), Counter[str]()
    together: dict[tuple[int, str], dict[int, Deed]] = {}
    for at, deed in enumerate(account.deeds[account.since :], account.since):
        if deed.verb == "panic":
            panics[deed.who.id] += 1
        if deed.verb == "fail" or (deed.verb == "panic" and panics[deed.who.id] == 1):
            save = f"{deed.means} {deed.how}" if deed.verb == "fail" else ""
            together.setdefault((account.rounds[at], save), {})[at] = deed
    for (_, save), placed in together.items():
        alike = list(placed.values())
        names(*(deed.who for deed in alike))  # the story that this is part of has introduced them
        if not save:
            again = all(panics[deed.who.id] > 1 for deed in alike)
            yield Highlight(max(placed), 94, "panic", partial(_panic, names, alike, again), "bad")
        elif any(deed.who.ours for deed in alike):
            yield Highlight(min(placed), 66, "save", partial(_failed_save, names, alike), "bad")
        else:
            yield Highlight(min(placed), 45, "save", partial(_failed_save, names, alike), "good")


def _panic(names: Names, panics: Sequence[Deed], again: bool) -> str:
    row = row_name(panics[0].means) if len(panics) == 1 else ""
    panicked = f"{names(*(deed.who for deed in panics))} panicked" + (f" ({row})" if row else "")
    return panicked + (", not for the last time" if again else "")


def _failed_save(names: Names, failures: Sequence[Deed]) -> str:
    save, reason = failures[0].means, failures[0].how.rstrip(".")
    failed = f"{names(*(deed.who for deed in failures))} failed {with_article(save)}"
    return failed + (f" ({reason})" if 0 < len(reason) <= LONGEST_REASON else "")
