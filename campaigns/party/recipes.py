"""Finds how this campaign makes a character, and who can still be made."""

from typing import Any

from campaigns.engine.creatures import Creature, Side
from campaigns.games.mothership.spacers import SAVES, STATS
from campaigns.games.old_school.adventurers import ABILITIES, Adventurer
from campaigns.party.members import old_school
from campaigns.party.plugins import Armourer
from campaigns.party.rules.classes import AdventurerClasses, SpacerClasses
from campaigns.party.rules.making.adventurers import AdventurerRecipe
from campaigns.party.rules.making.recipe import Recipe
from campaigns.party.rules.making.spacers import SpacerRecipe
from campaigns.table import registry
from campaigns.table.state import TableState


def recipe_of(state: TableState) -> Recipe[Any, Any]:
    board, game = state.board, state.system.key
    arms = registry.for_game(Armourer, game)[0].arms(board)
    if old_school(state):
        return AdventurerRecipe(AdventurerClasses(board, game), arms, state.campaign.rules)
    return SpacerRecipe(SpacerClasses(board, game), arms)


def _scores(character: Creature) -> list[int | None]:
    fields = ABILITIES if isinstance(character, Adventurer) else (*STATS, *SAVES)
    return [getattr(character, field) for field in fields]


def can_be_made(character: Creature) -> bool:
    """Whether making would write over no more than the few numbers that play has asked for."""
    if getattr(character, "calling", "") or getattr(character, "level", 1) > 1:
        return False
    gone = character.dead or character.retired or character.hidden
    return character.side is Side.PARTY and not gone and None in _scores(character)


def is_blank(character: Creature) -> bool:
    """Whether the sheet has little but a name."""
    most = getattr(character, "max_hp" if isinstance(character, Adventurer) else "max_health")
    return most is None and can_be_made(character) and all(score is None for score in _scores(character))
