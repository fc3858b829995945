"""Whispers: who reads them, and who learns of them."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from campaigns.exports.archive.packing import pack
from campaigns.journal.models import Note
from campaigns.table import push
from campaigns.table.models import Seat
from campaigns.table.state import THE_WARDEN, TableState
from campaigns.talk import panels
from campaigns.talk.models import Message
from tests.exports.archive.kit import restored
from tests.table.test_sockets import _really_send, connect, frames
from tests.talk.kit import all_of, key_of, whisper


def test_a_whisper_is_unread_on_every_device_until_one_reads_or_answers_it(table):
    laptop = table.alice.second_device()
    whisper(table.warden, "One", table.alice)
    assert "The Warden whispers to you : One new" in laptop.reads("talk")
    assert [bool(person.reads("unread")) for person in (table.alice, laptop, table.warden)] == [1, 1, 0]
    laptop.do("read_whisper", line=key_of("One"))
    assert table.alice.reads("unread") == ""

    whisper(table.warden, "Two", table.alice)
    whisper(table.warden, "Not yet on her screen", table.alice)
    whisper(table.alice, "Answer", read=key_of("Two"))
    assert "Alice whispers to you : Answer new" in table.warden.reads("talk")
    assert Message.objects.get(unread_by=table.alice.id).text == "Not yet on her screen"


def test_unread_whispers_outlast_any_amount_of_talk_and_come_up_in_turn(table):
    for number in range(8):
        whisper(table.warden, f"Whisper {number}", table.alice)
    for _ in range(7):
        table.bob.do("say", text="Chatter")
    for number in reversed(range(8)):
        assert f"Whisper {number} new" in table.alice.reads("talk")
        table.alice.do("read_whisper", line=key_of(f"Whisper {number}"))
    assert table.alice.reads("unread") == ""


def test_a_group_can_be_answered_only_by_those_whom_the_warden_put_in_it(table):
    imre, group = table.join("Dr. Imre"), f"{table.bob.id} {table.alice.id}"
    refusal = table.alice.attempt("whisper", text="MARKER", to=group)
    assert "You can whisper to the Warden" in refusal["text"]
    whisper(table.warden, "MARKER", table.alice, table.bob)
    assert imre.attempt("whisper", text="MARKER", to=group) == refusal
    assert table.alice.attempt("whisper", text="MARKER", to=table.bob.id) == refusal
    assert "The Warden alone The Warden and Bob" in table.alice.reads("talk")
    table.alice.do("whisper", text="To both", to=group)
    whisper(table.alice, "NOT FOR BOB")
    assert "Alice whispers to you and the Warden : To both" in table.bob.reads("talk")
    assert "NOT FOR BOB" not in all_of(table.bob)
    assert "MARKER" not in all_of(imre)


def test_the_home_page_tells_the_warden_of_an_unread_whisper(table):
    whisper(table.alice, "Psst")
    assert "Read a whisper" in table.warden.page("/")
    table.warden.do("read_whisper", line=key_of("Psst"))
    assert "Read a whisper" not in table.warden.page("/")


def test_a_whisper_needs_someone_with_a_phone(table):
    assert table.warden.attempt("whisper", text="Psst") == {"text": "Choose who is to read the whisper."}
    refusal = table.warden.attempt("whisper", text="Psst", to=[table.alice.id, table.piece("Dr. Imre").id])
    assert refusal == {"text": "Not sent: no phone plays Dr. Imre. Choose again."}
    assert not Message.objects.exists()


def test_a_secret_note_can_be_answered(table):
    table.alice.do("note", text="Open")
    assert "data-replies" not in table.warden.panels()["journal"]
    table.alice.do("note", text="!Can I trust Bob?")
    assert f'data-replies="{table.alice.id}"' in table.warden.panels()["journal"]
    assert "data-replies" not in table.alice.panels()["journal"]


def test_a_players_secret_note_is_unread_until_the_warden_reads_it(table):
    table.warden.do("note", text="!My own")
    table.alice.do("note", text="Open")
    whisper(table.warden, "Psst", table.alice)
    table.alice.do("keep_line", line=key_of("Psst"), sort="note")
    assert table.warden.reads("unread") == ""
    before = table.bob.panels()
    table.alice.do("note", text="!Can I trust Bob?")
    assert table.bob.panels() == before
    for number in range(4):
        table.warden.do("note", text=f"Note {number}")
    assert table.warden.reads("unread") == "● Note"
    assert "Can I trust Bob?" in table.warden.reads("journal")
    assert "secret note" in table.warden.page("/")
    table.warden.do("read_note", note=Note.objects.get(text="Can I trust Bob?").key)
    assert table.warden.reads("unread") == ""
    assert "secret note" not in table.warden.page("/")


def test_nothing_that_others_are_given_changes(table):
    for number in range(6):
        table.warden.do("say", text=f"Line {number}")
    whisper(table.warden, "His own", table.bob)

    def given():
        views = [person.panels() for person in (table.bob, table.screen)]
        return views, table.bob.dialog("talk"), table.bob.page("missed/")

    before = given()
    for number in range(20):
        whisper(table.warden, f"To her {number}", table.alice)
        whisper(table.alice, f"From her {number}")
    assert given() == before
    for command in ("read_whisper", "keep_line", "take_back_line", "put_back_line"):
        real, made_up = (
            table.bob.attempt(command, line=key, sort="note") for key in (key_of("To her 0"), "nothing")
        )
        assert real == made_up != {}


@pytest.mark.django_db(transaction=True)
def test_no_other_socket_gets_a_frame(table, monkeypatch):
    monkeypatch.setattr(push, "_send", _really_send)

    def converse():
        whisper(table.warden, "One", table.alice)
        for command in ("read_whisper", "keep_line"):
            table.alice.do(command, line=key_of("One"), sort="note")
        whisper(table.alice, "Two")
        table.warden.do("take_back_line", line=key_of("One"))

    @async_to_sync
    async def play():
        sockets = [await connect(person) for person in (table.alice, table.bob, table.screen)]
        for socket in sockets:
            await frames(socket)
        await sync_to_async(converse)()
        assert [bool(await frames(socket)) for socket in sockets] == [True, False, False]
        for socket in sockets:
            await socket.disconnect(timeout=10)

    play()


def test_whispers_pass_to_a_new_phone_only_with_the_wardens_approval(table):
    whisper(table.warden, "MARKER", table.alice)
    for player in (table.alice, table.bob):
        table.warden.do("free_character", seat=player.seat, character=player.id)
    assert table.join("Bob").get().status_code == 200
    newcomer = table.join("Alice")
    assert Seat.objects.get(id=newcomer.seat).wants == newcomer.id
    assert newcomer.get("dialog/talk/").status_code == 404
    table.warden.do("hand_over", seat=newcomer.seat, character=newcomer.id)
    assert "MARKER new" in newcomer.reads("talk")
    assert table.alice.get("dialog/talk/").status_code == 404


def test_a_phone_with_two_characters_answers_as_the_one_who_was_whispered_to(table):
    table.warden.do("hand_over", seat=table.alice.seat, character=table.bob.id)
    whisper(table.warden, "One", table.bob)
    assert "The Warden whispers to Bob : One" in table.alice.reads("talk")
    whisper(table.alice, "Two", table.bob)
    table.edit("Bob", name="Robert")
    assert "Bob whispers to you : Two" in table.warden.reads("talk")
    assert "whispers to Robert : One" in table.warden.reads("talk")


def test_an_archive_keeps_talk_whispers_and_what_is_unread(table):
    table.warden.do("say", text="Aloud")
    table.warden.do("keep_line", line=key_of("Aloud"), sort="note")
    whisper(table.alice, "Quietly")
    archive = pack(table.campaign)
    copy = restored(archive)
    assert pack(copy) == archive
    shown = panels.talk(TableState(copy.id), THE_WARDEN).lines
    assert [(line.text, line.to, line.unread) for line in shown] == [("Quietly", "you", 1), ("Aloud", "", 0)]
