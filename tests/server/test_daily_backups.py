"""The backups that the server makes by itself."""

import os
import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from itertools import count

import pytest
from django.db import connection

from campaigns.engine.refusal import Refused
from config import backups, daily_backups
from config.daily_backups import back_up_if_due
from config.folder import DATABASE_FILE
from tests.server.running import sqlite_reader

DAY = 24 * 60 * 60


@pytest.fixture
def data(tmp_path, monkeypatch):
    seconds = count(100_000)
    monkeypatch.setattr(daily_backups, "SPARE_BYTES", 0)
    monkeypatch.setattr(
        backups, "_unused_name", lambda folder, label: folder / f"{label}-2001-01-01-{next(seconds)}.sqlite3"
    )
    write(tmp_path, "PRAGMA journal_mode=WAL; CREATE TABLE evenings (number)")
    return tmp_path


def write(folder, script):
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as database:
        database.executescript(script)


def wait(folder, days):
    for file in folder.rglob("*"):
        os.utime(file, (file.stat().st_mtime - days * DAY,) * 2)


def kept(folder):
    files = sorted((folder / daily_backups.FOLDER).glob("daily-*"))
    return [sqlite_reader(file)("SELECT MAX(number) FROM evenings")[0][0] for file in files]


def test_a_weekly_game_keeps_its_last_evenings_and_other_backups_are_left(data):
    others = [backups.back_up(data), backups.back_up(data, label="before-upgrade")]
    others.append(backups.back_up(data, str(data / daily_backups.FOLDER / "mine.sqlite3")))
    for evening in range(5):
        write(data, f"INSERT INTO evenings VALUES ({evening})")
        assert back_up_if_due(data, keep=3)
        write(data, "INSERT INTO evenings VALUES (-1)")
        assert not back_up_if_due(data, keep=3)
        wait(data, 7)
    assert kept(data) == [2, 3, 4] and all(file.exists() for file in others)


def test_idle_days_make_none_and_a_clock_set_back_does_not_stop_them(data):
    wait(data, 1)
    first = back_up_if_due(data, keep=3)
    wait(data, 30)
    assert not back_up_if_due(data, keep=3)
    os.utime(first, (time.time() + 300 * DAY,) * 2)
    (partial := first.with_name(f"{first.name}.77.partial")).touch()
    assert back_up_if_due(data, keep=3) and not back_up_if_due(data, keep=3)
    assert not partial.exists()


def test_neither_a_low_disk_nor_damage_costs_a_sound_backup(data, monkeypatch):
    write(data, "INSERT INTO evenings VALUES (1)")
    back_up_if_due(data, keep=1)
    wait(data, 2)
    with (data / DATABASE_FILE).open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 100)
    with pytest.raises(Refused, match="damaged"):
        back_up_if_due(data, keep=1)
    monkeypatch.setattr(daily_backups, "SPARE_BYTES", 2**60)
    with pytest.raises(Refused, match="free on the disk"):
        back_up_if_due(data, keep=1)
    assert kept(data) == [1]


def test_the_job_lets_the_server_settle_first(table, data, settings, monkeypatch):
    settings.DATA_DIR = data
    assert daily_backups.job().run() and kept(data) == []
    monkeypatch.setattr(daily_backups, "AFTER_START", timedelta())
    assert daily_backups.job().run() is None and kept(data) == [None]


def test_sqlite_is_told_to_flush_the_drives_cache(db):
    if connection.vendor != "sqlite":
        pytest.skip("These are SQLite's settings.")
    with connection.cursor() as cursor:
        for pragma in ("fullfsync", "checkpoint_fullfsync"):
            assert cursor.execute(f"PRAGMA {pragma}").fetchone() == (1,)
