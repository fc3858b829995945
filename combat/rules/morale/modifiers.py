"""What bears on the next initiative roll: what happened, what the Warden ticks, what players claim."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from combat.rules.old_school.settings import MORALE_MODE
from combat.rules.old_school.skirmish import Skirmish, fight_on, halved, with_cleared

RULE = "old-school#modifiers"
LARGEST = 12


class Modifier(Struct, frozen=True):
    key: str
    label: str
    usual: int
    claim: str = ""  # the words on a player's button
    automatic: bool = False


MODIFIERS = {
    modifier.key: modifier
    for modifier in (
        Modifier("leader", "Their leader fell", 1, automatic=True),
        Modifier("half", "Half of them are lost", 1, automatic=True),
        Modifier("downed", "A character went down", -1, automatic=True),
        Modifier("intimidation", "Intimidation", 1, "A war cry"),
        Modifier("magic", "Fear magic", 1, "Fear magic"),
        Modifier("tactics", "Better tactics", 1, "Better tactics"),
        Modifier("their_intimidation", "Their intimidation", -1),
        Modifier("their_magic", "Their fear magic", -1),
        Modifier("their_tactics", "Their better tactics", -1),
        Modifier("dread", "Dread of the mindless", -1),
        Modifier("other", "The Warden's call", 1),
    )
}


class RoundModifiers(Piece, frozen=True, kw_only=True, tag="omens"):
    """The modifiers, claims and surprise for one round's initiative roll.

    They are a piece apart from the scene, so that running the round again does not reset them.
    """

    sizes: dict[str, int] = {}  # as the Warden set them; 0 drops one that was noticed
    personal: dict[str, int] = {}  # by character, when each rolls
    claims: dict[str, str] = {}  # by character, waiting for the Warden
    surprise: Side | None = None

    @property
    def transient(self) -> bool:
        return True


def modifiers_for(board: Board, round: int) -> RoundModifiers:
    id = f"omens-{round}"  # stored, like the tag
    return board.find(id, RoundModifiers) or RoundModifiers(id=id, name="Initiative modifiers")


def next_modifiers(board: Board) -> RoundModifiers:
    return modifiers_for(board, fight_on(board, Skirmish).round + 1)


def noticed(board: Board, scene: Skirmish) -> list[str]:
    """The keys of the automatic modifiers that apply, from what happened since the last round opened.

    Before the first round, that is since the fight began.
    """
    if scene.muster is None:
        return []
    fallen = [
        fighter
        for fighter in with_cleared(board)
        if (fighter.down or fighter.dead) and not fighter.hidden and scene.muster.had_not_fallen(fighter.id)
    ]
    happened = {
        "leader": any(fighter.leader and fighter.side is Side.FOES for fighter in fallen),
        "half": halved(board) and not scene.muster.halved,
        "downed": any(fighter.is_character for fighter in fallen),
    }
    return [key for key, did in happened.items() if did]


def in_force(board: Board, scene: Skirmish, modifiers: RoundModifiers) -> dict[str, int]:
    """The size of each modifier that applies: the automatic ones, overridden by the Warden's."""
    sizes = {key: MODIFIERS[key].usual for key in noticed(board, scene)} | modifiers.sizes
    return {key: sizes[key] for key in MODIFIERS if sizes.get(key)}


def _checked_size(size: int) -> int:
    if abs(size) > LARGEST:
        raise Refused(f"A modifier runs from -{LARGEST} to +{LARGEST}.", "size")
    return size


def resize(board: Board, key: str, size: int) -> Outcome:
    if key not in MODIFIERS:
        raise Refused("There is no such modifier.")
    modifiers = next_modifiers(board)
    return Outcome(board.put(replace(modifiers, sizes=modifiers.sizes | {key: _checked_size(size)})))


def resize_personal(board: Board, who: str, size: int) -> Outcome:
    modifiers = next_modifiers(board)
    personal = modifiers.personal | {board.get(who, Adventurer).id: _checked_size(size)}
    return Outcome(board.put(replace(modifiers, personal=personal)))


def set_surprise(board: Board, side: Side | None) -> Outcome:
    return Outcome(board.put(replace(next_modifiers(board), surprise=side)))


def claim(board: Board, who: str, key: str) -> Outcome:
    character, modifiers = board.get(who, Adventurer), next_modifiers(board)
    if key not in MODIFIERS or not MODIFIERS[key].claim:
        raise Refused("That is not a modifier a player can claim.")
    if not character.standing:
        raise Refused(f"{character.name} is in no state to frighten anyone.")
    said = Event(EVERYONE, f"{character.name} claims a modifier: {MODIFIERS[key].claim.lower()}.", RULE)
    return Outcome(board.put(replace(modifiers, claims=modifiers.claims | {who: key})), (said,))


def rule_on_claim(board: Board, rules: HouseRules, who: str, accepted: bool) -> Outcome:
    """Accepts or turns down a claim. When the party rolls as one, a second of the same kind adds nothing."""
    character, modifiers = board.get(who, Adventurer), next_modifiers(board)
    if who not in modifiers.claims:
        raise Refused("That claim has been answered already.")
    modifier = MODIFIERS[modifiers.claims[who]]
    modifiers = replace(modifiers, claims={id: key for id, key in modifiers.claims.items() if id != who})
    if accepted and rules[MORALE_MODE] == "players":
        modifiers = replace(
            modifiers, personal=modifiers.personal | {who: modifiers.personal.get(who, 0) + modifier.usual}
        )
    elif accepted:
        size = max(modifier.usual, modifiers.sizes.get(modifier.key, 0))
        modifiers = replace(modifiers, sizes=modifiers.sizes | {modifier.key: size})
    text = f"The Warden {'accepts' if accepted else 'turns down'} {character.name}'s claim."
    return Outcome(board.put(modifiers), (Event(EVERYONE, text, RULE, "good" if accepted else ""),))
