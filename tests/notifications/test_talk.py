"""Notifications of whispers and narration."""

from tests.talk.kit import key_of, whisper


def texts(browser):
    return [notification["text"] for notification in browser.take()]


def test_an_unread_whisper_is_told_without_its_words_to_its_reader_alone(table, subscribe, connect, send):
    alice, bob, warden = map(subscribe, (table.alice, table.bob, table.warden))
    channel = connect(table)
    whisper(table.warden, "MARKER", table.alice)
    send(minutes=2)
    assert (texts(alice), texts(bob), texts(warden), channel.texts()) == (["Read a whisper."], [], [], [])
    whisper(table.alice, "Read in time")
    table.warden.do("read_whisper", line=key_of("Read in time"))
    send(minutes=2)
    assert texts(warden) == texts(alice) == []


def test_by_post_a_run_of_narration_is_told_once(table, subscribe, send):
    alice = subscribe(table.alice)
    table.warden.do("say", text="At a live table.")
    send(hours=1)
    table.settings(by_post=True)
    table.bob.do("say", text="Only a player.")
    send(minutes=2)
    assert texts(alice) == []
    for _ in range(2):
        for _ in range(3):
            table.warden.do("say", text="And then.")
            send(minutes=20)
        assert texts(alice) == ["Read the Warden's new narration."]
        send(hours=1)
