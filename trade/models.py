"""A campaign's merchants, treasure and coin. The rules work on frozen copies.

Amounts are in the smallest coin. A `page` or `place` is a journal page's key and name.
"""

from django.db import models

from campaigns.engine.pieces import Piece
from campaigns.table.piece_models import PieceModel
from trade.rules import merchants, purses, treasure


class Merchant(PieceModel):
    piece_type = merchants.Merchant

    page = models.JSONField(null=True, blank=True)
    place = models.JSONField(null=True, blank=True)
    met = models.BooleanField(default=False)
    disposition = models.CharField(max_length=32, null=True, blank=True)  # noqa: DJ001 (as the rules have it)
    purse = models.BigIntegerField(null=True, blank=True)
    refuses = models.JSONField(default=list, blank=True)
    refuses_magic = models.BooleanField(default=False)
    rates = models.JSONField(default=dict, blank=True)
    haggled_in = models.BigIntegerField(null=True, blank=True)
    portrait = models.TextField(blank=True, default="")


class Treasure(PieceModel):
    piece_type = treasure.Treasure

    origin = models.TextField()
    quantity = models.BigIntegerField(default=1)
    value = models.BigIntegerField(null=True, blank=True)
    weight = models.BigIntegerField(default=0)
    magical = models.BooleanField(default=False)
    appraised = models.BooleanField(default=False)
    coin = models.BooleanField(default=False)
    secured = models.BooleanField(default=False)
    holder = models.TextField(blank=True)  # a character's key, or blank for the party
    place = models.JSONField(null=True, blank=True)
    notes = models.TextField(blank=True)
    plural = models.BooleanField(default=False)


class Purse(PieceModel):
    piece_type = purses.Purse

    owner = models.TextField(blank=True)  # a character's key, or blank for the party
    amount = models.BigIntegerField(default=0)
    weight = models.BigIntegerField(default=0)
    place = models.JSONField(null=True, blank=True)

    @classmethod
    def holds(cls, piece: Piece) -> bool:
        # A purse has no limit. One too large for the column is stored as JSON on the table's row instead.
        return isinstance(piece, purses.Purse) and piece.amount <= models.BigIntegerField.MAX_BIGINT
