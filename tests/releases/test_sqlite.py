import pytest

from tests.releases.folders import check_every_table, stored_for, unpack


@pytest.mark.parametrize("name", stored_for("sqlite"))
def test_a_released_data_folder_opens_plays_on_and_undoes(name, tmp_path):
    unpack(name, tmp_path)
    check_every_table(tmp_path)
