"""What a creature can declare in a Mothership round, and how its slip reads."""

from msgspec import Struct

from campaigns.engine.creatures import Side, named_target
from campaigns.engine.notation import Edge
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.games.mothership.spacers import SKILL_BONUSES, Cover, Spacer, Weapon, check_title

OTHER = "other"
MOVE_ONLY = "move"
ELSEWHERE = "elsewhere"
PLAIN_ATTACK = Weapon("Attack")  # for a sheet that lists no weapon


class Declaration(Struct, frozen=True):
    action: str = MOVE_ONLY  # OTHER, or `attack_with(weapon)`
    target: str = ""
    ally: str = ""  # a target on one's own side, in place of `target`
    text: str = ""
    check: str = ""  # a stat or save, for an action that is no attack
    move: str = ""  # a kind of cover, or ELSEWHERE
    priority: bool = False
    skill: int = 0
    edge: Edge = Edge.NONE

    @property
    def victim(self) -> str:
        return (self.ally or self.target) if self.action.startswith("attack:") else ""


def attack_with(weapon: Weapon) -> str:
    return f"attack:{weapon.name}"


def arms(spacer: Spacer) -> tuple[Weapon, ...]:
    return spacer.weapons or (PLAIN_ATTACK,)


def weapon_of(spacer: Spacer, declaration: Declaration) -> Weapon:
    """The declared weapon, or the first on the sheet if that one has since been removed."""
    return next(
        (weapon for weapon in arms(spacer) if attack_with(weapon) == declaration.action), arms(spacer)[0]
    )


def victim_name(declaration: Declaration, board: Board) -> str:
    named = named_target(board, declaration.victim, Spacer)
    return named.name if named else "someone who has gone"


def check_declaration(spacer: Spacer, declaration: Declaration) -> None:
    if declaration.action.startswith("attack:") and not declaration.victim:
        raise Refused("Choose a target.", "target")
    if declaration.victim == spacer.id:
        raise Refused("Nobody can attack themselves.", "ally")
    if declaration.priority and spacer.side is Side.FOES:
        raise Refused("Only the party can try for Priority.", "priority")
    if declaration.skill not in (0, *SKILL_BONUSES):
        raise Refused(f"A `skill` adds 10, 15 or 20, not {declaration.skill}.", "skill")


def describe(spacer: Spacer, declaration: Declaration, board: Board) -> str:
    bonus = (f" +{declaration.skill}" if declaration.skill else "") + declaration.edge.mark
    parts = []
    if declaration.victim:
        weapon, name = weapon_of(spacer, declaration), victim_name(declaration, board)
        parts.append(
            f"Attack {name}" + ("" if weapon.name == PLAIN_ATTACK.name else f" with {weapon.name}") + bonus
        )
    elif declaration.action == OTHER:
        check = f" ({check_title(declaration.check)}{bonus})" if declaration.check else ""
        parts.append((declaration.text.rstrip(".") or "Something else") + check)
    if declaration.move:
        parts.append(_MOVES.get(declaration.move) or f"Take {declaration.move} cover")
    if declaration.priority:
        parts.append("Try for Priority")
    return " ".join(part if part[-1] in "!?" else f"{part}." for part in parts or ["Wait"])


_MOVES = {Cover.NONE.value: "Leave cover", ELSEWHERE: "Move"}
