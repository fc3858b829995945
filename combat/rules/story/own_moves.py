"""The highlights of moves that no button covers. They are quoted, since their writers chose the grammar."""

from collections.abc import Iterator
from functools import partial

from campaigns.engine.stories.deeds import Deed
from campaigns.engine.stories.naming import possessive
from campaigns.engine.stories.telling import Account, Highlight
from campaigns.engine.words import capitalized
from combat.rules.old_school.stand_in import IDLING
from combat.rules.story.blows import BlowWords

LONGEST_MOVE = 120


def own_moves(account: Account, words: BlowWords) -> Iterator[Highlight]:
    """A move that was tried again and again is told once: when it first worked, or else when first tried."""
    tries: dict[tuple[str, str], list[int]] = {}
    for at, deed in enumerate(account.deeds[account.since :], account.since):
        if deed.verb == "try" and 0 < len(deed.means) <= LONGEST_MOVE and deed.means != IDLING:
            tries.setdefault((deed.who.id, deed.means.casefold()), []).append(at)
    for places in tries.values():
        at = next((place for place in places if account.deeds[place].how == "passed"), places[0])
        deed = account.deeds[at]
        weight = (56 if deed.who.ours else 44) + (16 if deed.how == "passed" else 0)
        yield Highlight(at, weight, "own move", partial(_own_move, words, deed, late=at != places[0]))


def _own_move(words: BlowWords, deed: Deed, late: bool) -> str:
    who, move = words.names(deed.who), f"“{capitalized(deed.means.rstrip('.'))}”"
    if not deed.how:
        return words.pick("own move", f"{possessive(who)} move was {move}", f"{who} declared: {move}")
    if deed.how == "failed":
        return f"{possessive(who)} plan, {move}, came to nothing"
    return f"{possessive(who)} plan, {move}, worked" + (" in the end" if late else "")
