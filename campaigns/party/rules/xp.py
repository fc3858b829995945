"""Experience: what is at stake, how it is shared, and the next level."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.events import Event
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import head_count, listed
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.rules.story_events import story_event

MOST_NAMED = 6
SECOND_LEVEL = {
    "thief": 1_200,
    "cleric": 1_500,
    "bard": 1_750,
    "enchanter": 1_750,
    "friar": 1_750,
    "fighter": 2_000,
    "hunter": 2_250,
    "knight": 2_250,
    "magician": 2_500,
}


class PendingXp(Piece, frozen=True, kw_only=True, tag="xp_stake"):
    """XP that is waiting for the Warden to award or skip it. Its name lists the foes, or the treasure."""

    amount: int
    reason: str = ""  # if it is not for defeating foes
    sharers: tuple[str, ...] | None = None  # those who were there, once its session has ended


def add_pending(board: Board, foes: Iterable[Adventurer]) -> Board:
    beaten = [foe for foe in foes if foe.xp > 0 and not foe.hidden]
    if not beaten:
        return board
    id = next(id for n in count(1) if board.find(id := f"xp-stake-{n}", Piece) is None)
    return board.put(
        PendingXp(id=id, name=head_count(one.name for one in beaten), amount=sum(foe.xp for foe in beaten))
    )


def earners(board: Board) -> tuple[Adventurer, ...]:
    """Player characters and retainers. A mere ally takes no share."""
    return tuple(
        one
        for one in board.all(Adventurer)
        if one.side is Side.PARTY
        and (one.retainer or not one.npc)
        and not (one.retired or one.dead or one.hidden)
    )


def present(board: Board) -> tuple[Adventurer, ...]:
    return tuple(one for one in earners(board) if one.present)


def threshold(one: Adventurer) -> int | None:
    if one.next_level is None and one.level == 1:
        return SECOND_LEVEL.get(one.calling.strip().lower())
    return one.next_level


def is_due(one: Adventurer) -> bool:
    needed = threshold(one)
    return needed is not None and one.xp >= needed


def shares(amount: int, among: Sequence[Adventurer]) -> list[int]:
    head = amount // len(among)
    return [head // 2 if one.retainer else head for one in among]


def award(board: Board, amount: int, reason: str, recipients: Collection[str] | None = None) -> Outcome:
    """With no `recipients`, those present share it."""
    if amount < 1:
        raise Refused("An award is at least 1 XP.", "amount")
    among = present(board) if recipients is None else [one for one in earners(board) if one.id in recipients]
    if not among:
        raise Refused("Tick at least one character to share the XP.", "who")
    given = shares(amount, among)
    after = [replace(one, xp=one.xp + share) for one, share in zip(among, given, strict=True)]
    flags = [_flag(new) for old, new in zip(among, after, strict=True) if is_due(new) and not is_due(old)]
    return Outcome(board.put(*after), (_awarded(board, amount, reason, among, given), *flags))


def _awarded(board: Board, amount: int, reason: str, among: Sequence[Adventurer], given: list[int]) -> Event:
    by_share: dict[int, list[str]] = {}
    for one, share in zip(among, given, strict=True):
        by_share.setdefault(share, []).append(one.name)
    split = "; ".join(
        f"{share:,}{' each' if len(names) > 1 else ''} to {_named(board, names)}"
        for share, names in sorted(by_share.items(), reverse=True)
    )
    rounded = amount % len(among)
    halved = amount - rounded - sum(given)
    rest = [f"{halved:,} to a retainer's half share"] * bool(halved)
    rest += [f"{rounded:,} to rounding down"] * bool(rounded)
    earned = f"{amount:,} XP" + (f" for {reason}" if reason else "")
    return story_event(
        "xp",
        f"{earned}: {split}." + (f" The rest is lost: {listed(rest)}." if rest else ""),
        f"The party earned {earned}: {split}.",
        "xp",
        "good",
        amount=amount,
        reason=reason,
        shares={one.name: share for one, share in zip(among, given, strict=True)},
    )


def _named(board: Board, names: Sequence[str]) -> str:
    """A large party is counted, unless someone is left out."""
    whole = len(names) == len(earners(board)) > MOST_NAMED
    return f"all {len(names)} of the party" if whole else listed(names)


def _flag(one: Adventurer) -> Event:
    return story_event(
        "threshold",
        f"{one.name} has {one.xp:,} XP, and level {one.level + 1} takes {threshold(one):,}.",
        f"{one.name} had earned enough for level {one.level + 1}.",
        "levels",
        "good",
        name=one.name,
    )


def level_up(board: Board, who: str, next_level: int | None, hp: int = 0) -> Outcome:
    """`next_level` is the threshold after this one. The Warden may grant a level that is not yet due."""
    one = board.get(who, Adventurer)
    level = one.level + 1
    max_hp = None if one.max_hp is None else one.max_hp + hp
    gained = f", with {hp:,} more hp" if hp and max_hp is not None else ""
    event = story_event(
        "level",
        f"{one.name} reaches level {level}{gained}.",
        f"{one.name} reached level {level}.",
        "levels",
        "good",
        name=one.name,
        level=level,
    )
    return Outcome(
        board.put(replace(one, level=level, hd=level, next_level=next_level, max_hp=max_hp)), (event,)
    )
