"""`facedown serve` with seeded dice, so that no browser test passes or fails by luck."""

import random

from django.db.models.signals import post_save

from campaigns.engine import dice
from config.bench.processes import Server
from config.cli import main


class SeededServer(Server):
    def arguments(self):
        return ["tests.browser.seeded", *super().arguments()[1:]]


def reseed(sender, created, **_):
    """For each new campaign, so that a test meets the same dice whichever tests ran before it."""
    if created and sender._meta.label == "campaigns.Campaign":
        dice.chance.choice = random.Random(1).choice


if __name__ == "__main__":
    post_save.connect(reseed)
    raise SystemExit(main())
