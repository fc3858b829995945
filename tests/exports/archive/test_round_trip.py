import json

import pytest

from campaigns.exports.archive.packing import pack
from campaigns.exports.archive.restoring import Differs, restore
from campaigns.models import Campaign
from campaigns.site.plugins import Demo
from campaigns.table import registry
from campaigns.table.models import Device
from campaigns.table.records import Closing
from campaigns.table.state import TableState
from tests.cast import Person
from tests.exports.archive.kit import newcomer, restored, row_counts

SECRET = "a-move-still-face-down"


def move(table):
    """Carries on with the restored campaign in place of the first, as its Warden."""
    campaign = restored(pack(table.campaign))
    table.campaign, table.id = campaign, campaign.id
    table.warden = Person(table, campaign.get_absolute_url(), group="warden")
    table.warden.client.force_login(campaign.warden)


def to_the_slips(table):
    table.start("Warehouse ambush")
    while not any(prompt.holders for prompt in table.current_stage.stage.prompts):
        table.advance()


def seal(table, player, text):
    player.seal(action="other", text=text)


@pytest.mark.parametrize("demo", registry.by_key(Demo))
def test_export_import_export_gives_the_same_bytes(make_table, demo):
    table = make_table(demo=demo)
    table.warden.do("start_plan", plan=table.campaign.plans.first().id)
    table.advance()
    table.undo()
    first = pack(table.campaign)
    campaign = restored(first)
    assert pack(campaign) == first
    assert TableState(campaign.id).board == table.board


def test_an_archive_holds_no_link_password_seat_or_face_down_slip(table):
    to_the_slips(table)
    seal(table, table.alice, SECRET)
    table.user.set_password("a long haul")
    table.user.save()
    table.warden.client.force_login(table.user)
    campaign, archive = table.campaign, pack(table.campaign).decode()
    seats = [word for device in Device.objects.all() for word in (device.seat_id, device.digest)]
    links = [campaign.join_token, campaign.join_code, campaign.screen_token, campaign.report_token]
    for secret in (SECRET, table.user.password, table.user.username, campaign.id, *seats, *links):
        assert secret not in archive
    table.advance()
    assert SECRET in pack(campaign).decode()


def test_a_round_carries_on_where_it_was_and_its_steps_can_be_undone(table):
    to_the_slips(table)
    seal(table, table.alice, SECRET)
    before, stage = table.board, table.token
    move(table)
    assert table.token == stage
    seal(table, table.join("Bob"), "hide")
    table.advance()
    move(table)
    table.undo()
    assert table.board == before


def test_a_stage_that_waits_for_dice_over_face_down_slips_starts_over(table):
    def lock(state):
        current = state.current_stage()
        current.record.locked.append(current.stage.key)
        current.record.faces["alice/chase/10/0"] = 7
        current.record.closings.append(Closing(stage=current.stage.key, label="Reveal", dice_first=True))
        state.save()

    to_the_slips(table)
    seal(table, table.alice, SECRET)
    lock(TableState(table.id))
    move(table)
    record = table.current_stage.record
    assert (table.current_stage.locked, record.pending, record.faces) == (False, [], {})


def test_importing_twice_doubles_nothing(table):
    archive, warden = pack(table.campaign), newcomer()
    assert restore(archive, warden).new
    counts = row_counts()
    for same in (archive, json.dumps(json.loads(archive), indent=2, sort_keys=True).encode()):
        assert "already here" in restore(same, warden).message
    assert row_counts() == counts


def test_an_older_archive_never_overwrites_and_is_copied_once(table):
    older = pack(table.campaign)
    table.edit("Alice", stress=9)
    with pytest.raises(Differs):
        restore(older, table.user)
    assert [restore(older, table.user, copy=True).new for _ in range(2)] == [True, False]
    names = sorted(Campaign.objects.values_list("name", flat=True))
    assert (names, table.piece("Alice").stress) == (["The Long Haul", "The Long Haul (copy)"], 9)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_is_the_same_archive(table, encoding):
    table.edit("Alice", notes='Zoë’s "\\u0000" 🎲')
    archive = pack(table.campaign)
    assert pack(restored(archive.decode().replace("\n", "\r\n").encode(encoding))) == archive


def test_a_stray_nul_does_not_spoil_a_backup(table):
    table.edit("Alice", notes="a\0b")
    assert (
        TableState(restored(pack(table.campaign)).id)
        .board.all(registry.systems["mothership"].creature)[0]
        .notes
        == "a\ufffdb"
    )
