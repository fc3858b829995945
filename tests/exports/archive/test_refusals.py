"""A bad archive is refused whole, with its cause."""

import json

import pytest

from campaigns.engine.refusal import Refused
from campaigns.exports.archive.document import VERSION
from campaigns.exports.archive.packing import pack
from tests.exports.archive.kit import restored, row_counts

PAGE = {"key": "a", "kind": "place", "name": "Barrow"}
SLIP = {
    "stage": "x",
    "name": "",
    "who": "",
    "group": "",
    "text": "",
    "seen_by": [],
    "face_up": True,
    "values": {"action": [1]},
}
EVENT = {"audience": {"warden": True, "table": True}, "text": "", "rule": "no such"}
DIE = {"who": "a", "purpose": "attack", "sides": 6}
ROUND = {"key": "r:1", "record": {}}


@pytest.fixture
def archive(table):
    table.start("Warehouse ambush")
    table.advance()
    return json.loads(pack(table.campaign))


def refusal(archive):
    before = row_counts()
    with pytest.raises(Refused) as raised:
        restored(archive)
    assert row_counts() == before
    return raised.value.message


def the(kind, archive):
    return next(piece for piece in archive["table"]["board"] if piece["kind"] == kind)


def test_a_file_that_is_no_archive(db):
    for data, cause in [
        (b" \n", "empty"),
        (b"PK\x03\x04", "not a Facedown archive"),
        (b"[1]", "not a Facedown archive"),
        (b'{"name": "Goblin"}', "not a Facedown campaign archive"),
        (b'{"format": "facedown-character"}', "one character"),
        (b'{"format": "facedown-campaign"}', "no version"),
        (b'{"format": "facedown-campaign", "version": 1}', "`campaign`"),
        (b'{"format": "\xe9"}', "UTF-8"),
        (b'{"a": nope}', "damaged"),
        (b'{"a":' + b"[" * 100_000, "nested"),
    ]:
        assert cause in refusal(data)


def test_an_archive_cut_anywhere(archive):
    data = json.dumps(archive, ensure_ascii=False).encode()
    for length in range(1, len(data), len(data) // 40):
        assert "cut short" in refusal(data[:length])


def test_a_newer_archive_says_so_whatever_else_it_holds(archive):
    assert "newer Facedown" in refusal(archive | {"version": VERSION + 1, "maps": [], "table": 3})


DAMAGE = {
    "`maps`": lambda archive: archive.update(maps=[]),
    "`join_token`": lambda archive: archive["campaign"].update(join_token="chosen"),
    "“chess”": lambda archive: archive["campaign"].update(system="chess"),
    "campaign[0].theme": lambda archive: archive["campaign"].update(theme="../../x"),
    "campaign.name": lambda archive: archive["campaign"].update(name="x" * 81),
    "NUL": lambda archive: archive["campaign"].update(name="a\0"),
    "out of range": lambda archive: archive["campaign"].update(created="0001-01-01T00:00:00+05:00"),
    "`declarations`": lambda archive: archive["campaign"].update(
        house_rules={"chosen": {"declarations": "shouted"}}
    ),
    "'dragon'": lambda archive: the("spacer", archive).update(kind="dragon"),
    "plain id": lambda archive: the("spacer", archive).update(id="a/b"),
    "share an id": lambda archive: archive["table"]["board"].append(the("spacer", archive)),
    "two scenes": lambda archive: archive["table"]["board"].append(the("scene", archive) | {"id": "second"}),
    "“duel”": lambda archive: the("scene", archive).update(procedure="duel"),
    "absurdly large": lambda archive: the("spacer", archive).update(armor=10**30),
    "none of its faces": lambda archive: archive["rounds"].append(
        ROUND | {"record": {"closings": [{"stage": "", "label": "", "dice": [DIE]}]}}
    ),
    "names an unknown rule": lambda archive: archive["rounds"].append(
        ROUND | {"record": {"closings": [{"stage": "", "label": "", "events": [EVENT]}]}}
    ),
    "pages[0].key": lambda archive: archive.update(pages=[PAGE | {"key": ""}]),
    "points": lambda archive: archive["table"]["board"].append(
        {"kind": "journey", "name": "Far", "points": -(10**9)}
    ),
    "data.days": lambda archive: archive["log"][0].update(data={"days": "five"}),
    "data.shares": lambda archive: archive["log"][0].update(data={"shares": {"Alice": "all"}}),
    "data.ledger": lambda archive: archive["log"][0].update(data={"ledger": [3]}),
    "does not open": lambda archive: archive["table"]["board"].append(
        {"kind": "call", "id": "call", "name": "Luck", "who": the("spacer", archive)["id"], "stat": "luck"}
    ),
    "cannot be read": lambda archive: archive.update(
        rounds=[{"key": f"{the('scene', archive)['id']}:1", "record": {"slips": {"x": SLIP}}}]
    ),
    "no scene": lambda archive: archive["plans"][0].update(pieces=[]),
    "could not be undone": lambda archive: archive["steps"][-1]["changes"][0]["before"].update(round="one"),
    "log[0].step": lambda archive: archive["log"][0].update(step=10**6),
    "tone or rule": lambda archive: archive["log"][0].update(rule="//elsewhere.example/"),
    "nested": lambda archive: archive["log"][0].update(data={"a": json.loads("[" * 40 + "]" * 40)}),
    "`rounds` clash": lambda archive: archive["rounds"].extend([ROUND, ROUND]),
    "inside itself": lambda archive: archive.update(
        pages=[PAGE | {"within": 1}, PAGE | {"key": "b", "within": 0}]
    ),
}


def test_a_damaged_archive(archive):
    for cause, damage in DAMAGE.items():
        damage(copy := json.loads(json.dumps(archive)))
        assert cause in refusal(copy)


def test_a_face_down_slip_written_into_an_archive_is_not_restored(archive):
    archive["rounds"].append(
        ROUND | {"record": {"slips": {"x": SLIP | {"face_up": False, "text": "planted"}}}}
    )
    assert "planted" not in restored(archive).rounds.get(key=ROUND["key"]).record
