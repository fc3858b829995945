import json
from itertools import chain

import pytest

from config.folder import DATABASE_FILE
from tests.releases.folders import check_every_table, stored_for, unpack
from tests.server.running import facedown, sqlite_reader


@pytest.mark.parametrize("name", stored_for("sqlite"))
def test_a_released_data_folder_opens_plays_on_and_undoes(name, tmp_path):
    unpack(name, tmp_path)
    check_every_table(tmp_path)


def test_moving_the_boards_into_rows_and_back_loses_nothing(tmp_path):
    unpack("ec2df2c-sqlite.zip", tmp_path)
    query = sqlite_reader(tmp_path / DATABASE_FILE)

    def boards():
        return {
            campaign: json.loads(board)
            for campaign, board in query("SELECT campaign_id, board FROM table_table")
        }

    before = boards()
    assert facedown("manage", "migrate", FACEDOWN_DATA_DIR=str(tmp_path)).returncode == 0
    left = {
        piece["kind"]
        for (text,) in query("SELECT small_pieces FROM table_table")
        for piece in json.loads(text)
    }
    assert left == {"ambush", "armoury", "bargain", "clock", "coinage", "journey", "treasure_tally"}
    assert facedown("manage", "migrate", "table", "0001", FACEDOWN_DATA_DIR=str(tmp_path)).returncode == 0
    after = boards()
    for piece in chain(*after.values()):
        piece.pop("plural", None)  # a column that the release's treasure had no field for
    assert after == before
