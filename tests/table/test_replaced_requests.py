import json

from tests.cast import message


def slip(fight, request_id, text, replaces=()):
    fields = {"slip-action": "other", "slip-text": text}
    body = message("seal", request_id, stage=fight.token, prompts=fight.alice.id, **fields)
    return json.dumps({**json.loads(body), "replaces": replaces})


def test_a_replaced_slip_that_arrives_last_is_ignored(fight):
    for body in (slip(fight, "second", "Hide", replaces=["first"]), slip(fight, "first", "Run")):
        assert fight.alice.send(body).json()["errors"] == {}
    assert fight.current_stage.record.slips[fight.alice.id].values["text"] == "Hide"


def test_a_seat_replaces_only_its_own_requests(fight):
    body = json.loads(message("roll", dice="d6")) | {"replaces": ["first"]}
    assert fight.bob.send(json.dumps(body)).json()["errors"] == {}
    fight.alice.send(slip(fight, "first", "Run"))
    assert "Run" in fight.alice.reads("prompts")
