from campaigns.engine.creatures import Creature, Side
from campaigns.engine.pieces import Piece
from campaigns.table.piece_models import CreatureModel


class Character(CreatureModel):
    """Anyone on the party's side: a player's character or, with `npc`, a retainer or an ally."""

    @classmethod
    def holds(cls, piece: Piece) -> bool:
        return isinstance(piece, Creature) and piece.side is Side.PARTY
