"""Moves each stored board's ships and running encounter into their rows."""

from django.db import migrations

from campaigns.table.migrations._moving import move_pieces

ENCOUNTERS = ("ship_encounter", "chase", "ship_combat")


class Migration(migrations.Migration):
    dependencies = [("ships", "0001_initial"), ("table", "0003_roster_order")]

    operations = [
        move_pieces("ships.Ship", lambda piece: piece["kind"] == "ship"),
        move_pieces("ships.Encounter", lambda piece: piece["kind"] in ENCOUNTERS, rest="state"),
    ]
