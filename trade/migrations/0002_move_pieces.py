"""Moves each stored board's merchants, treasure and purses into their rows."""

from django.db import migrations

from campaigns.table.migrations._moving import move_pieces


class Migration(migrations.Migration):
    dependencies = [("trade", "0001_initial"), ("table", "0003_roster_order")]

    operations = [
        move_pieces("trade.Merchant", lambda piece: piece["kind"] == "merchant"),
        move_pieces("trade.Treasure", lambda piece: piece["kind"] == "treasure"),
        move_pieces("trade.Purse", lambda piece: piece["kind"] == "purse" and piece["amount"] < 2**63),
    ]
