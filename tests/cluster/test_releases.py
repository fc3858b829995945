import subprocess

import pytest

from tests.cluster.services import Postgres, program
from tests.releases.folders import check_every_table, stored_for, unpack

pytestmark = pytest.mark.cluster


@pytest.mark.parametrize("name", stored_for("postgres"))
def test_a_released_database_opens_plays_on_and_undoes(name, tmp_path):
    unpack(name, tmp_path)
    with Postgres() as postgres:
        address = postgres.new_database()
        load = [program("psql"), "--set", "ON_ERROR_STOP=1", "--file", tmp_path / "dump.sql", address]
        subprocess.run(load, check=True, stdout=subprocess.DEVNULL)
        check_every_table(tmp_path, DATABASE_URL=address)
