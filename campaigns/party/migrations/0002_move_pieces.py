"""Moves each stored board's characters into their rows."""

from django.db import migrations

from campaigns.table.migrations._moving import move_pieces


class Migration(migrations.Migration):
    dependencies = [("party", "0001_initial"), ("table", "0003_roster_order")]

    operations = [
        move_pieces("party.Character", lambda piece: piece.get("side") == "party", rest="sheet"),
    ]
