"""What the models that store pieces have in common. Each app subclasses these in its own `models.py`."""

from functools import cache
from typing import Any, ClassVar

import msgspec
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import models, transaction

from campaigns.engine.changes import Fields
from campaigns.engine.creatures import Creature, Side
from campaigns.engine.pieces import Piece, Scene
from campaigns.models import Campaign
from campaigns.table.boards import read_board
from campaigns.table.models import Table, new_stamp


class PieceQuerySet(models.QuerySet[Any]):
    """Marks the campaign's cached board as stale on `update` and `delete`.

    Play changes pieces by steps. A change made through the ORM reaches the table too, but has no undo.
    """

    def pieces(self) -> list[Any]:
        """These rows as the frozen pieces that the rules take, oldest first."""
        rows = self.order_by("id").values(*self.model.columns())
        return list(read_board(msgspec.json.encode([self.model.fields_of(row) for row in rows])))

    @transaction.atomic
    def update(self, **values: Any) -> int:
        _restamp(self.values("campaign"))
        return super().update(**values)

    @transaction.atomic
    def delete(self) -> tuple[int, dict[str, int]]:
        _restamp(self.values("campaign"))
        return super().delete()


def _restamp(campaigns: Any) -> None:
    Table.objects.filter(campaign__in=campaigns).update(stamp=new_stamp())


class PieceModel(models.Model):
    """One piece of a campaign's board. Each field of the piece is kept in the column of the same name.

    No foreign key leads from one piece to another: an undo can take either away alone.
    """

    piece_type: ClassVar[type[Piece]]
    rest: ClassVar[str] = ""  # the JSON column for the fields that have no column of their own

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    key = models.TextField()  # the piece's id, which other campaigns may use too
    name = models.TextField()

    objects = PieceQuerySet.as_manager()

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_%(class)s_a_key")]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, *args: Any, **options: Any) -> None:
        _restamp([self.campaign_id])
        super().save(*args, **options)

    @transaction.atomic
    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        _restamp([self.campaign_id])
        return super().delete(*args, **options)

    @classmethod
    def holds(cls, piece: Piece) -> bool:
        return isinstance(piece, cls.piece_type)

    @classmethod
    @cache
    def columns(cls) -> dict[str, Any]:
        """The columns that hold the piece, by name."""
        return {field.name: field for field in cls._meta.fields if field.name not in ("id", "campaign")}

    @classmethod
    def row_of(cls, fields: Fields) -> dict[str, Any]:
        """A piece's fields as the values of the columns."""
        rest = dict(fields)
        rest["key"] = rest.pop("id")
        row = {name: rest.pop(name) for name in cls.columns() if name != cls.rest}
        if cls.rest:
            as_text = isinstance(cls.columns()[cls.rest], models.TextField)
            row[cls.rest] = msgspec.json.encode(rest).decode() if as_text else rest
        elif without_column := rest.keys() - {"kind"}:
            raise ImproperlyConfigured(
                f"{cls._meta.label} needs a column for {', '.join(sorted(without_column))}."
            )
        return row

    @classmethod
    def fields_of(cls, row: dict[str, Any]) -> Fields:
        """The reverse of `row_of`."""
        fields = {"kind": cls.piece_type.__struct_config__.tag, **row}
        fields["id"] = fields.pop("key")
        rest = fields.pop(cls.rest, {})
        fields.update(msgspec.json.decode(rest) if isinstance(rest, str) else rest)
        return fields


class CreatureModel(PieceModel):
    """What the creatures of every game share is in columns. Their game's own numbers are in `sheet`."""

    piece_type = Creature
    rest = "sheet"

    kind = models.CharField(max_length=32)  # the tag of its game's sheet
    side = models.CharField(max_length=16, choices=[(side.value, side.value) for side in Side])
    player = models.TextField(blank=True)
    npc = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    dead = models.BooleanField(default=False)
    on_stage = models.BooleanField(default=True)
    group = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)
    labelled = models.BooleanField(default=True)
    from_round = models.BigIntegerField(default=0)
    conditions = models.JSONField(default=list, blank=True)
    notes = models.TextField(blank=True)
    secret = models.TextField(blank=True)
    portrait = models.TextField(blank=True, default="")
    sheet = models.JSONField(default=dict, blank=True)

    class Meta(PieceModel.Meta):
        abstract = True


class SceneModel(PieceModel):
    """A running scene. The row goes when the scene ends; the log and the steps keep what happened."""

    piece_type = Scene
    rest = "state"

    kind = models.CharField(max_length=32)  # the tag of its scene type
    procedure = models.CharField(max_length=32)
    round = models.BigIntegerField(default=0)
    stage = models.TextField()
    state = models.TextField(default="{}")  # JSON as text, since PostgreSQL would reorder a JSONField's keys

    class Meta(PieceModel.Meta):
        abstract = True


@cache
def piece_models() -> list[type[PieceModel]]:
    """Those of every app. A piece that none of them holds is kept on the table's own row."""
    return [model for model in apps.get_models() if issubclass(model, PieceModel)]
