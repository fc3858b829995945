"""Has this checkout fill a data folder, and keeps it in stored/ for every later release to open.

Run `python -m tests.releases.write NAME` at a release. With DATABASE_URL set, the zip holds a dump.
"""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

from config.bootstrap import start_django
from config.folder import DATABASE_FILE, SECRET_FILE

STORED = Path(__file__).parent / "stored"
IN_THE_OPEN = ("morale", "by_hand", "haggle")  # procedures that seal nothing


def in_mid_round(make_table, key):
    """Stops where a player has a slip face down or, if the procedure seals none, where someone is to act."""
    from tests.table import autoplay

    table, random = autoplay.start(make_table, key), Random(1)
    for current in autoplay.stages(table, random, 12):
        planned = [slip for slip in autoplay.plan_stage(table, random) if slip[0] is not table.warden]
        for player, prompt, given in planned[:2]:
            player.seal(prompt.key, **given)
        face_down = any(not slip.face_up for slip in table.current_stage.record.slips.values())
        if face_down or (key in IN_THE_OPEN and current.stage.prompts):
            break
    assert table.board.scene.procedure == key
    return table


def played_on(make_table, key):
    """A table like `in_mid_round`'s, a stage later, with rolled dice and face-up slips."""
    from tests.table import autoplay

    table = in_mid_round(make_table, key)
    list(autoplay.stages(table, Random(2), 1))
    return table


def bargaining(make_table):
    from tests.trade import shop

    table = shop.stock(make_table, purse=500_000, refuses=("furs",))
    shop.call_on(table, "cups", "Ring")
    shop.haggle(table, 6, 6)
    return table


def travelling(make_table):
    table = make_table(demo="folk")
    table.warden.do("set_out", destination="Journey’s End", days=3, chance=6)
    return table


def reported(make_table):
    from tests.journal import kit

    table = make_table(demo="mothership")
    kit.take_notes(table.warden, "We boarded the [[Åland Star]].", "!The captain is a mimic.")
    kit.end(table)
    kit.write(table, action="publish")
    table.warden.do("afflict", who=table.bob.id, condition="footsore")
    return table


def described(name, table):
    """What the test needs to sit down at this table again, and what it must find there."""
    from campaigns.table.access import DEVICE_COOKIE
    from campaigns.table.boards import write_board
    from tests.cast import text_of
    from tests.journal import kit

    slips = table.current_stage.record.slips if table.board.scene else {}
    reports = kit.crawl(table.stranger, kit.public(table)) if name in ("reported", "folk") else {}
    return {
        "name": name,
        "id": table.id,
        "board": json.loads(write_board(table.board)),
        "sealed": {key: slip.values for key, slip in slips.items() if not slip.face_up},
        "phones": [
            {"id": player.id, "seat": player.seat, "cookie": player.client.cookies[DEVICE_COOKIE].value}
            for player in table.players
        ],
        "published": {path: text_of(page.partition("<main")[2]) for path, page in reports.items()},
    }


def fill():
    from django.test.utils import setup_test_environment

    from campaigns.site.plugins import Demo
    from campaigns.table import dispatch, registry
    from tests.cast import Cast

    def make_table(system="mothership", demo=None):
        return Cast([], system, demo)

    setup_test_environment()
    dispatch._check_rate = lambda seat: None
    tables = {demo: make_table(demo=demo) for demo in registry.by_key(Demo)}
    tables |= {f"round of {key}": in_mid_round(make_table, key) for key in registry.procedures}
    tables |= {f"more of {key}": played_on(make_table, key) for key in registry.procedures}
    tables |= {make.__name__: make(make_table) for make in (bargaining, travelling, reported)}
    return [described(name, table) for name, table in tables.items()]


def main(name):
    from django.db import connection

    from tests.cluster.services import program

    address = os.environ.get("DATABASE_URL")
    path = STORED / f"{name}-{'postgres' if address else 'sqlite'}.zip"
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(path, "x", zipfile.ZIP_LZMA) as stored:
        folder = start_django(scratch)
        stored.writestr("tables.json", json.dumps(fill(), indent=1))
        connection.close()
        stored.write(folder / SECRET_FILE, SECRET_FILE)
        if address:
            stored.writestr("dump.sql", subprocess.check_output([program("pg_dump"), "--no-owner", address]))
        else:
            stored.write(folder / DATABASE_FILE, DATABASE_FILE)


if __name__ == "__main__":
    main(sys.argv[1])
