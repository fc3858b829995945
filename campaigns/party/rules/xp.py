"""Experience: XP that waits to be awarded, how it is shared, and the next level."""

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
from campaigns.party.rules.classes import AdventurerClasses, XpBonus
from campaigns.party.rules.story_events import story_event

MOST_NAMED = 6


class PendingXp(Piece, frozen=True, kw_only=True, tag="xp_stake"):
    """XP that is waiting for the Warden to award or skip it. Its name lists the foes, or the treasure."""

    amount: int
    reason: str = ""  # if it is not for defeating foes
    sharers: tuple[str, ...] | None = None  # those who were there, once its session has ended


def add_pending(board: Board, foes: Iterable[Adventurer]) -> Board:
    """Puts the XP for these beaten foes on the board, for the Warden to award or skip."""
    beaten = [foe for foe in foes if foe.xp > 0 and not foe.hidden]
    if not beaten:
        return board
    id = next(id for n in count(1) if board.find(id := f"xp-stake-{n}", Piece) is None)
    return board.put(
        PendingXp(id=id, name=head_count(foe.name for foe in beaten), amount=sum(foe.xp for foe in beaten))
    )


def earners(board: Board) -> tuple[Adventurer, ...]:
    """Player characters and retainers. A mere ally takes no share."""
    return tuple(
        earner
        for earner in board.all(Adventurer)
        if earner.side is Side.PARTY
        and (earner.retainer or not earner.npc)
        and not (earner.retired or earner.dead or earner.hidden)
    )


def present(board: Board) -> tuple[Adventurer, ...]:
    return tuple(earner for earner in earners(board) if earner.present)


def threshold(character: Adventurer, classes: AdventurerClasses) -> int | None:
    """The XP that the character needs for the next level, or None if that is not known."""
    if character.next_level is None and (calling := classes.of(character)):
        return calling.at(character.level + 1).xp or None
    return character.next_level


def is_due(character: Adventurer, classes: AdventurerClasses) -> bool:
    """Whether the character has enough XP for the next level."""
    needed = threshold(character, classes)
    return needed is not None and character.xp >= needed


def due(board: Board, game: str) -> list[Adventurer]:
    classes = AdventurerClasses(board, game)
    return [earner for earner in earners(board) if earner.xp and is_due(earner, classes)]


def shares(amount: int, among: Sequence[Adventurer]) -> list[int]:
    """Each one's share of an award, rounded down. A retainer gets half."""
    full = amount // len(among)
    return [full // 2 if earner.retainer else full for earner in among]


def award(
    board: Board, amount: int, reason: str, recipients: Collection[str] | None = None, game: str = ""
) -> Outcome:
    """Shares XP among the `recipients`, or among those present if that is None. `game` is the campaign's."""
    if amount < 1:
        raise Refused("An award is at least 1 XP.", "amount")
    among = (
        present(board)
        if recipients is None
        else [earner for earner in earners(board) if earner.id in recipients]
    )
    if not among:
        raise Refused("Tick at least one character to share the XP.", "who")
    classes, given = AdventurerClasses(board, game), shares(amount, among)
    bonuses = [classes.xp_bonuses(earner) for earner in among]
    after = [
        replace(earner, xp=earner.xp + _adjusted(share, bonus))
        for earner, share, bonus in zip(among, given, bonuses, strict=True)
    ]
    levels_due = [
        _level_due_event(new, classes)
        for old, new in zip(among, after, strict=True)
        if is_due(new, classes) and not is_due(old, classes)
    ]
    awarded = _award_event(board, amount, reason, among, given, bonuses)
    return Outcome(board.put(*after), (awarded, *levels_due))


def _adjusted(share: int, bonuses: Iterable[XpBonus]) -> int:
    return share * (100 + sum(bonus.percent for bonus in bonuses)) // 100


def _split(board: Board, among: Sequence[Adventurer], given: Sequence[int]) -> str:
    by_share: dict[int, list[str]] = {}
    for earner, share in zip(among, given, strict=True):
        by_share.setdefault(share, []).append(earner.name)
    return "; ".join(
        f"{share:,}{' each' if len(names) > 1 else ''} to {_named(board, names)}"
        for share, names in sorted(by_share.items(), reverse=True)
    )


def _award_event(
    board: Board,
    amount: int,
    reason: str,
    among: Sequence[Adventurer],
    given: list[int],
    bonuses: list[list[XpBonus]],
) -> Event:
    kept = list(map(_adjusted, given, bonuses))
    sums = "".join(
        f" {earner.name}: {share:,} {' '.join(f'{b.percent:+}% ({b.why})' for b in bonus)} = {total:,}."
        for earner, share, bonus, total in zip(among, given, bonuses, kept, strict=True)
        if total != share
    )
    rounded = amount % len(among)
    halved = amount - rounded - sum(given)
    losses = ((halved, "a retainer's half share"), (rounded, "rounding down"))
    rest = [f"{lost:,} to {cause}" for lost, cause in losses if lost]
    earned = f"{amount:,} XP" + (f" for {reason}" if reason else "")
    return story_event(
        "xp",
        f"{earned}: {_split(board, among, given)}."
        + (f" The rest is lost: {listed(rest)}." if rest else "")
        + sums,
        f"The party earned {earned}: {_split(board, among, kept)}.",
        "xp",
        "good",
        amount=amount,
        reason=reason,
        shares={earner.name: share for earner, share in zip(among, kept, strict=True)},
    )


def _named(board: Board, names: Sequence[str]) -> str:
    """Lists the names, or says "all 7 of the party" if they are the whole of a large one."""
    whole = len(names) == len(earners(board)) > MOST_NAMED
    return f"all {len(names)} of the party" if whole else listed(names)


def _level_due_event(character: Adventurer, classes: AdventurerClasses) -> Event:
    needed = threshold(character, classes)
    return story_event(
        "threshold",
        f"{character.name} has {character.xp:,} XP, and level {character.level + 1} takes {needed:,}.",
        f"{character.name} had earned enough for level {character.level + 1}.",
        "levels",
        "good",
        name=character.name,
    )
