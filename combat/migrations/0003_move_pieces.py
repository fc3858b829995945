"""Moves each stored board's foes and running fight into their rows."""

from django.db import migrations

from campaigns.table.migrations._moving import move_pieces

FIGHTS = ("mothership", "morale", "speed_dice", "by_hand")


class Migration(migrations.Migration):
    dependencies = [("combat", "0002_foe_fight"), ("table", "0003_roster_order")]

    operations = [
        move_pieces("combat.Foe", lambda piece: piece.get("side") == "foes", rest="sheet"),
        move_pieces("combat.Fight", lambda piece: piece.get("procedure") in FIGHTS, rest="state"),
    ]
