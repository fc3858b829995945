from django.db import models

from campaigns.engine import limits
from campaigns.engine.creatures import Creature, Side
from campaigns.engine.pieces import Piece, Scene
from campaigns.models import Campaign
from campaigns.table import registry
from campaigns.table.piece_models import CreatureModel, SceneModel
from campaigns.tokens import new_id


class Beast(models.Model):
    """An entry in a campaign's bestiary. A fight takes copies, so editing it changes none."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="beasts")
    name = models.CharField(max_length=limits.NAME)
    kind = models.CharField(max_length=32)  # the tag of its sheet, since a campaign can change its game
    sheet = models.TextField()  # a board of one creature, or of as many as usually come together

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name


class Foe(CreatureModel):
    """A foe in the running scene. The row goes when the scene ends."""

    @classmethod
    def holds(cls, piece: Piece) -> bool:
        return isinstance(piece, Creature) and piece.side is Side.FOES


class Fight(SceneModel):
    """The running scene, if it is one of a game's ways to fight on foot."""

    @classmethod
    def holds(cls, piece: Piece) -> bool:
        systems = registry.systems.values()
        return isinstance(piece, Scene) and any(piece.procedure in system.fights for system in systems)
