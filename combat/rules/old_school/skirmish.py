"""What an old-school fight remembers, whichever procedure orders it."""

from collections.abc import Iterable, Sequence
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Side, named_target
from campaigns.engine.pieces import Board, Piece, Removed, Scene
from campaigns.engine.refusal import Refused
from campaigns.engine.words import plural, roll_call, unlabelled
from campaigns.games.old_school.adventurers import FLED, Adventurer

BETWEEN = "between"
LINE_LENGTH = 40


class RoundStart(Struct, frozen=True):
    """How things stood as the fight or a round opened, so that the next round can tell what has changed."""

    standing: tuple[str, ...]
    halved: bool
    fallen: tuple[str, ...] | None = None  # None in a round from an earlier release
    casters: dict[str, int] = {}  # the hp that each with a spell had lost

    def had_not_fallen(self, id: str) -> bool:
        """Whether this fighter was not yet down then. True also of one who has entered since."""
        return id in self.standing if self.fallen is None else id not in self.fallen


class Skirmish(Scene, frozen=True, kw_only=True, tag="skirmish"):
    cramped: bool = False
    dropped: dict[str, tuple[str, ...]] = {}  # the weapons that have left each creature's hand
    own_actions: dict[str, str] = {}  # the armoury's, as the round began
    muster: RoundStart | None = None
    cleared: tuple[Adventurer, ...] = ()  # beaten foes that the Warden has tidied off the roster

    def remembering(self, removed: Iterable[Piece]) -> Self:
        """Keeps the beaten foes among those removed, since they count for losses and XP.

        A foe that is removed on its feet was a mistake, and counts for neither.
        """
        beaten = (piece for piece in removed if isinstance(piece, Adventurer) and is_beaten(piece))
        return replace(self, cleared=(*self.cleared, *beaten))

    @property
    def between_rounds(self) -> bool:
        return self.stage in (self.SETUP, BETWEEN)

    @property
    def takes_latecomers(self) -> bool:
        return self.stage != BETWEEN

    def opening_on(self, board: Board) -> Self:
        return self.with_round_start(board)

    def with_round_start(self, board: Board) -> Self:
        standing = tuple(fighter.id for fighter in board.all(Adventurer) if fighter.standing)
        fallen = tuple(fighter.id for fighter in with_cleared(board) if fighter.down or fighter.dead)
        casters = {fighter.id: fighter.hp_lost for fighter in board.all(Adventurer) if fighter.spells}
        return replace(self, muster=RoundStart(standing, halved(board), fallen, casters))

    def has_hurt(self, caster: Adventurer) -> bool:
        """Whether someone with spells has less hp than when this round opened, by whatever route."""
        return bool(self.muster and caster.hp_lost > self.muster.casters.get(caster.id, caster.hp_lost))

    def dropping(self, weapons: Iterable[tuple[str, str]]) -> Self:
        dropped = dict(self.dropped)
        for who, weapon in weapons:
            dropped[who] = (*dropped.get(who, ()), weapon)
        return replace(self, dropped=dropped)

    def rearming(self, *ids: str) -> Self:
        return replace(self, dropped={who: names for who, names in self.dropped.items() if who not in ids})


K = TypeVar("K", bound=Skirmish)


def fight_on(board: Board, kind: type[K]) -> K:
    """The board's scene. Refuses if it is not this kind of fight."""
    if not isinstance(scene := board.scene, kind):
        raise Refused("That belongs to another kind of scene than the one in play.")
    return scene


def fighters(board: Board, scene: Scene) -> list[Adventurer]:
    """Those who can act in this round, in roster order."""
    return [
        fighter for fighter in board.all(Adventurer) if fighter.standing and fighter.from_round <= scene.round
    ]


def has_fled(fighter: Adventurer) -> bool:
    return not fighter.on_stage and FLED in fighter.conditions


def is_beaten(fighter: Adventurer) -> bool:
    return has_fled(fighter) or (fighter.down and not fighter.hidden)


def with_cleared(board: Board) -> tuple[Adventurer, ...]:
    """Everyone on the roster, and the beaten foes that have been removed from it."""
    return (*board.all(Adventurer), *(board.scene.cleared if isinstance(board.scene, Skirmish) else ()))


def foes_entered(board: Board) -> list[Adventurer]:
    return [
        fighter
        for fighter in with_cleared(board)
        if fighter.side is Side.FOES and (fighter.present or is_beaten(fighter))
    ]


def halved(board: Board) -> bool:
    """Whether half or more of the foes who entered the fight are out of it."""
    entered = foes_entered(board)
    return bool(entered) and 2 * sum(not foe.standing for foe in entered) >= len(entered)


def name_of(board: Board, id: str) -> str:
    named = named_target(board, id, Adventurer)
    return named.name if named and (isinstance(named, Removed) or named.labelled) else "someone who has gone"


def fitting_a_line(names: Sequence[str]) -> str:
    """As many names as fit a heading or a button, and a count of the rest."""
    shown = [name if len(name) <= LINE_LENGTH else f"{name[: LINE_LENGTH - 1].rstrip()}…" for name in names]
    while len(shown) > 1 and len(roll_call(shown)) > LINE_LENGTH:
        shown.pop()
    rest = len(names) - len(shown)
    return roll_call([*shown, f"{rest} more"] if rest else shown)


def band_name(band: Sequence[Adventurer]) -> str:
    """The name of a group. A mob that is named for its kind is plural, whoever leads it."""
    first = band[0]
    if first.side is Side.PARTY or not first.group:
        return first.name
    numbered = (member.name for member in band if unlabelled(member.name) != member.name)
    is_mob = any(unlabelled(name) == first.group for name in numbered)
    return plural(first.group) if is_mob else first.group


def bands(creatures: Iterable[Adventurer]) -> dict[str, list[Adventurer]]:
    """Each group of foes, and each member of the party alone."""
    found: dict[str, list[Adventurer]] = {}
    for fighter in creatures:
        found.setdefault(fighter.band if fighter.side is Side.FOES else fighter.id, []).append(fighter)
    return found
