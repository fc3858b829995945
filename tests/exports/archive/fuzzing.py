"""Damages an archive at random and, if it still restores, opens its pages and presses its buttons."""

import json
import re
from copy import deepcopy
from html import unescape

from django.db import transaction
from django.urls import reverse

from campaigns.engine.creatures import characters
from campaigns.engine.refusal import Refused
from campaigns.exports.archive.packing import pack
from campaigns.table import registry
from campaigns.table.jinja import links_for
from campaigns.table.state import TableState
from tests.cast import Person, message
from tests.exports.archive.kit import newcomer, restored, row_counts

NUMBERS = [0, -1, 1, 2, 7, 1_001, 10**6, 2**31, 10**18, -(10**18), 10**30]
WORDS = ["", " ", "x", "a/b c", "0", "1d0", "<script>", "{0}", "\n", "é" * 300, "\u202e", "9999-12-31"]
SHAPES = [None, True, 1.5, "x", 3, [], {}, [[]], ["x"], [{}], {"x": 1}]


def places(value):
    """Each (container, key) under `value`."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def forge(archive, random):
    """Changes one value in place, mostly to another of its type, since the wrong type is easily caught."""
    # The board is small beside the log, but most code reads it.
    section = random.choice(
        [
            *(name for name, rows in archive.items() if rows and not isinstance(rows, str | int)),
            *["table"] * 4,
        ]
    )
    found = list(places(archive[section]))
    holder, key = random.choice(found)
    old, how = holder[key], random.random()
    if how < 0.12:
        del holder[key]
        return f"{section}: {key} removed"
    if how < 0.22:
        new = random.choice(SHAPES)
    elif isinstance(old, bool):
        new = not old
    elif isinstance(old, int) or old is None:
        new = random.choice(NUMBERS)
    elif how < 0.6 and (alike := [other[name] for other, name in found if type(other[name]) is type(old)]):
        new = random.choice(alike)
    else:
        new = random.choice(WORDS) if isinstance(old, str) else old * 2 if isinstance(old, list) else {}
    holder[key] = deepcopy(new)
    return f"{section}: {key} = {new!r:.80} (was {old!r:.80})"


def refused_or_sound(data):
    """Whether it was restored. Either way, nothing is kept."""
    with transaction.atomic():
        warden, before = newcomer(), row_counts()
        try:
            campaign = restored(data, warden)
        except Refused:
            campaign = None
            assert row_counts() == before
        if campaign:
            again = pack(campaign)
            assert pack(restored(again)) == again
            exercise(campaign)
        transaction.set_rollback(True)
    return bool(campaign)


def exercise(campaign):
    """Opens the Warden's pages and dialogs, then presses the console's plain buttons. A crash is raised."""
    warden = Person(campaign, campaign.get_absolute_url())
    warden.client.force_login(campaign.warden)
    pages = [reverse(link.url_name, args=[campaign.id]) for link in links_for(campaign.system, warden=True)]
    pages += [
        row.get_absolute_url() for rows in (campaign.sessions, campaign.pages) for row in rows.all()[:3]
    ]
    who = next((character.id for character in characters(TableState(campaign.id).board)), "")
    pages += [f"dialog/{name}/?about={who}" for name in registry.dialogs]
    for page in ["", *pages]:
        assert warden.get(page).status_code < 500
    for command in ("advance", "undo", "undo", "end_scene", "travel_on", "start_plan", "advance"):
        html = "".join(warden.panels().values())
        if form := re.search(rf'<form[^>]* data-command="{command}".*?</form>', html, re.DOTALL):
            given = {
                name: unescape(value)
                for name, value in reversed(re.findall(r'name="(\w+)" value="(.*?)"', form[0]))
            }
            assert "errors" in json.loads(warden.send(message(command, **given)).content)
