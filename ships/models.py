"""A campaign's ships, and the encounter that they are in. The rules work on frozen copies."""

from django.db import models

from campaigns.table.piece_models import PieceModel, SceneModel
from ships.rules import encounter, ship


class Ship(PieceModel):
    piece_type = ship.Ship

    speed = models.BigIntegerField(null=True, blank=True)
    combat = models.BigIntegerField(null=True, blank=True)
    fuel = models.BigIntegerField(null=True, blank=True)
    tank = models.BigIntegerField(default=0)
    hull = models.BigIntegerField(default=ship.USUAL_HULL)
    hits = models.BigIntegerField(default=0)
    damage = models.JSONField(default=list, blank=True)
    crew = models.JSONField(default=list, blank=True)  # the keys of characters
    pen = models.TextField(blank=True)  # the key of the crew member who seals its slips
    disclosed = models.JSONField(default=list, blank=True)
    portrait = models.TextField(blank=True, default="")


class Encounter(SceneModel):
    """A chase or a ship combat."""

    piece_type = encounter.Encounter
