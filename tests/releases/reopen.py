"""Upgrades a data folder that an earlier release wrote, and plays on at each of its tables.

It runs as `python -m tests.releases.reopen FOLDER`, since Django opens one database in a process.
"""

# ruff: noqa: E402 (models cannot be imported until Django is set up)

import json
import sys
from pathlib import Path
from random import Random

from config.bootstrap import start_django

folder = start_django(sys.argv[1])

from django.contrib.auth.models import User
from django.test import Client
from django.test.utils import setup_test_environment
from django.urls import reverse

from campaigns import tokens
from campaigns.engine import dice
from campaigns.exports.archive.packing import pack
from campaigns.exports.archive.restoring import restore
from campaigns.journal import records
from campaigns.journal.writing.drafting import draft
from campaigns.models import Campaign
from campaigns.table import dispatch
from campaigns.table.access import DEVICE_COOKIE
from campaigns.table.boards import write_board
from campaigns.table.state import TableState
from campaigns.table.undo import last_step, take_back_tap
from tests.cast import Cast, Person, text_of
from tests.table import autoplay


class Returning(Cast):
    """The same Warden and the same phones, by the cookies that the release gave them."""

    def __init__(self, stored):
        self.pushed, self.id, self.stranger = [], stored["id"], Client()
        self.campaign = Campaign.objects.get(id=self.id)
        self.warden = Person(self, reverse("console", args=[self.id]))
        self.warden.client.force_login(self.campaign.warden)
        self.screen = Person(self, reverse("screen", args=[self.campaign.screen_token]))
        self.players = []
        for phone in stored["phones"]:
            self.players.append(
                Person(self, reverse("phone", args=[self.id]), None, phone["seat"], phone["id"])
            )
            self.players[-1].client.cookies[DEVICE_COOKIE] = phone["cookie"]


def holds(now, then):
    """Whether all that was stored is still there, in order. Fields may have been added since."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def board_of(table):
    return json.loads(write_board(table.board))


def opens(table, stored):
    assert holds(board_of(table), stored["board"])
    for person in (table.warden, table.screen, *table.players):
        assert table.campaign.name in text_of(person.page())
    assert table.players[0].second_device().panels() == table.players[0].panels()
    for path, words in stored["published"].items():
        page = table.stranger.get(path).content.decode()
        assert text_of(page.partition("<main")[2]) == words, path


def keeps_its_slips(table, stored):
    for key, values in stored["sealed"].items():
        slip = table.current_stage.slip(table.current_stage.prompt(key))
        assert (slip.values, slip.face_up) == (values, False)
    if stored["sealed"]:
        round_key = table.current_stage.round_key
        table.advance()
        autoplay.supply_numbers(table)
        played = TableState(table.id).record(round_key).slips
        assert all(
            played[key].face_up and played[key].values == slip for key, slip in stored["sealed"].items()
        )


def plays_on(table):
    before = table.board
    if table.board.scene is None and (plan := table.campaign.plans.first()):
        table.start(plan.name)
    list(autoplay.stages(table, Random(3), 3))
    table.warden.do("afflict", who=table.players[0].id, condition="soaked")
    assert table.board != before


def drafts_every_session(table):
    state = TableState(table.id)
    for session in table.campaign.sessions.all():
        assert draft(records.record(state, session))


def undo_down_to(table, step_id):
    """Takes back every step after that one, latest first."""
    while step := table.campaign.steps.filter(undoable=True, id__gt=step_id).order_by("id").last():
        table.change(lambda state: take_back_tap(state, step))


def undoes_the_releases_steps(table):
    if step := last_step(TableState(table.id)):
        table.undo()
        table.warden.page()
        assert table.campaign.steps.get(pk=step.pk).undoable is False
    return bool(step)


def check(stored, other_warden):
    table = Returning(stored)
    opens(table, stored)
    copy = restore(pack(table.campaign), other_warden).campaign
    assert TableState(copy.id).board == table.board
    latest = table.campaign.steps.latest("id").id
    keeps_its_slips(table, stored)
    plays_on(table)
    drafts_every_session(table)
    undo_down_to(table, latest)
    assert holds(board_of(table), stored["board"])
    return undoes_the_releases_steps(table)


setup_test_environment()
dispatch._check_rate = lambda seat: None
dice.chance.choice, tokens.source = Random(1).choice, Random(2)
other = User.objects.create_user("another")
for stored_table in json.loads(Path(folder, "tables.json").read_text()):
    print(stored_table["name"], end=": ", flush=True)
    print("undone" if check(stored_table, other) else "played")
