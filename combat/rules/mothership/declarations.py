"""What a creature can declare in a Mothership round, and how its slip reads."""

from msgspec import Struct

from campaigns.engine.creatures import Side, named_target
from campaigns.engine.notation import Edge
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted, roll_call
from campaigns.games.mothership.spacers import SKILL_BONUSES, Cover, Spacer, Weapon, check_title
from combat.rules.mothership.cover import best_cover, cover_here, is_offered

OTHER = "other"
MOVE_ONLY = "move"
ELSEWHERE = "elsewhere"
PLAIN_ATTACK = Weapon("Attack")  # for a sheet that lists no weapon


class Declaration(Struct, frozen=True):
    action: str = MOVE_ONLY  # OTHER, `attack_with(weapon)` or `reloading(weapon)`
    target: str = ""
    ally: str = ""  # a target on one's own side, in place of `target`
    targets: tuple[str, ...] = ()  # in place of those, for a weapon that hits several
    allies: tuple[str, ...] = ()  # whom that weapon also catches on one's own side
    text: str = ""
    check: str = ""  # a stat or save, for an action that is no attack
    move: str = ""  # a kind of cover, or ELSEWHERE
    priority: bool = False
    skill: int = 0
    edge: Edge = Edge.NONE

    @property
    def victims(self) -> tuple[str, ...]:
        named = (self.ally or self.target, *self.targets, *self.allies)
        return tuple(dict.fromkeys(filter(None, named))) if self.action.startswith("attack:") else ()

    @property
    def reloads(self) -> bool:
        return self.action.startswith("reload:")


def attack_with(weapon: Weapon) -> str:
    return f"attack:{weapon.name}"


def reloading(weapon: Weapon) -> str:
    return f"reload:{weapon.name}"


def arms(spacer: Spacer) -> tuple[Weapon, ...]:
    return spacer.weapons or (PLAIN_ATTACK,)


def weapon_of(spacer: Spacer, declaration: Declaration) -> Weapon:
    """The declared weapon, or the first on the sheet if that one has since been removed."""
    return next(
        (weapon for weapon in arms(spacer) if attack_with(weapon) == declaration.action), arms(spacer)[0]
    )


def weapon_to_reload(spacer: Spacer, declaration: Declaration) -> Weapon | None:
    return next((weapon for weapon in spacer.weapons if reloading(weapon) == declaration.action), None)


def victim_name(victim: str, board: Board) -> str:
    named = named_target(board, victim, Spacer)
    return named.name if named else "someone who has gone"


def _check_attack(spacer: Spacer, declaration: Declaration) -> None:
    weapon = weapon_of(spacer, declaration)
    if weapon.empty:
        raise Refused(f"{weapon.name} is empty. Reload it first.", "action")
    if not declaration.victims:
        raise Refused("Choose a target.", "targets" if weapon.targets > 1 else "target")
    if spacer.id in declaration.victims:
        raise Refused("Nobody can attack themselves.", "allies" if weapon.targets > 1 else "ally")
    if len(declaration.victims) > (most := max(1, weapon.targets)):
        raise Refused(f"{weapon.name} hits at most {counted(most, 'target')}.", "targets")


def check_declaration(spacer: Spacer, declaration: Declaration, board: Board) -> None:
    if declaration.action.startswith("attack:"):
        _check_attack(spacer, declaration)
    takes_cover = spacer.side is Side.PARTY and declaration.move not in ("", ELSEWHERE)
    if takes_cover and not is_offered(Cover(declaration.move), best := best_cover(board)):
        raise Refused(cover_here(best), "move")
    if declaration.priority and spacer.side is Side.FOES:
        raise Refused("Only the party can try for Priority.", "priority")
    if declaration.skill not in (0, *SKILL_BONUSES):
        raise Refused(f"A `skill` adds 10, 15 or 20, not {declaration.skill}.", "skill")


def describe(spacer: Spacer, declaration: Declaration, board: Board) -> str:
    bonus = (f" +{declaration.skill}" if declaration.skill else "") + declaration.edge.mark
    parts = []
    if declaration.victims:
        weapon = weapon_of(spacer, declaration)
        name = roll_call(victim_name(victim, board) for victim in declaration.victims)
        parts.append(
            f"Attack {name}" + ("" if weapon.name == PLAIN_ATTACK.name else f" with {weapon.name}") + bonus
        )
    elif declaration.reloads:
        parts.append(f"Reload {declaration.action.removeprefix('reload:')}")
    elif declaration.action == OTHER:
        check = f" ({check_title(declaration.check)}{bonus})" if declaration.check else ""
        parts.append((declaration.text.rstrip(".") or "Something else") + check)
    if declaration.move:
        parts.append(_MOVES.get(declaration.move) or f"Take {declaration.move} cover")
    if declaration.priority:
        parts.append("Try for Priority")
    return " ".join(part if part[-1] in "!?" else f"{part}." for part in parts or ["Wait"])


_MOVES = {Cover.NONE.value: "Leave cover", ELSEWHERE: "Move"}
