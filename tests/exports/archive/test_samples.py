"""The samples must always load, and no damage to one may get past the reader and then break the app."""

import json
import os
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.engine.refusal import Refused
from campaigns.exports.archive import document
from campaigns.exports.archive.contents import sections
from tests.exports.archive.fuzzing import forge, refused_or_sound
from tests.exports.archive.kit import SAMPLES, rows_in

FORGERIES = int(os.environ.get("FORGERIES", "8"))

every_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)


@every_sample
def test_a_sample_loads_and_can_be_played(db, sample):
    assert refused_or_sound(sample.read_bytes())


def test_the_samples_use_every_section():
    used = {name for path in SAMPLES for name, rows in json.loads(path.read_bytes()).items() if rows}
    assert {section.name for section in sections()} <= used


@every_sample
def test_a_forged_archive_is_refused_or_can_be_played(db, sample):
    for seed in range(FORGERIES):
        archive = json.loads(sample.read_bytes())
        print(seed, forge(archive, Random(seed)))
        refused_or_sound(archive)


@settings(max_examples=150, suppress_health_check=[HealthCheck.too_slow])
@given(st.sampled_from(SAMPLES), st.integers(0, 10**6), st.integers(0, 9), st.binary(max_size=6))
def test_damaged_bytes_are_refused_or_read_as_what_they_write(sample, place, lost, gained):
    data = sample.read_bytes()
    place %= len(data)
    try:
        rows = rows_in(data[:place] + gained + data[place + lost :])
    except Refused as refusal:
        assert len(refusal.message) < 400
    else:
        assert rows_in(b"".join(document.write(lambda section: rows[section.name]))) == rows
