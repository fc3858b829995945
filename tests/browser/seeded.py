"""`facedown serve` with seeded dice, so that no browser test passes or fails by luck."""

import random

from django.db.models.signals import post_save, pre_save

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


def hurry(sender, instance, **_):
    """So that only the tests of the reveal wait for one. They set the pace from the console."""
    if sender._meta.label == "campaigns.Campaign" and instance._state.adding:
        instance.pace = "at_once"


if __name__ == "__main__":
    pre_save.connect(hurry)
    post_save.connect(reseed)
    raise SystemExit(main())
