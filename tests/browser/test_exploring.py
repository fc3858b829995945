"""A stretch of an evening with no fight, on a phone, a player's laptop, the console and the table screen."""

import re

from playwright.sync_api import expect

from tests.browser.room import LAPTOP
from tests.browser.test_pictures import loaded, show
from tests.browser.test_table import Wire
from tests.browser.test_talk import TALK, line, send

QUESTION = "#panel-questions"


def ask(warden, text, *choices):
    warden.tap("Ask the table")
    warden.page.fill("#ask [name=text]", text)
    for choice in choices:
        warden.tap(warden("#ask label.option").filter(has_text=choice))
    warden.tap("Ask", "#ask")


def has_nothing_of(words, *devices):
    for device in devices:
        device.catch_up()
        assert words not in device.page.content()


def test_exploring_a_warehouse(room):
    warden, wire, pictures = room.demo(), Wire(), []
    alice, bob, screen = room.phone("Alice"), room.phone("Bob"), room.screen()
    imre = room.phone("Dr. Imre", wire)
    imre.page.on("request", lambda sent: sent.resource_type == "image" and pictures.append(sent.url))
    imre.page.reload()
    imre.is_live()
    assert [url for url in pictures if "/static/" not in url] == []
    bob.resize(LAPTOP)
    players, everyone = (alice, bob, imre), (warden, alice, bob, imre, screen)

    # The Warden sets the scene, and the crew talk.
    warden.tap("Say", "#note-box")
    send(warden, "#note-box", "The dock lights die one by one.")
    bob.tap(bob("#talk-text"))
    send(bob, "#talk-box", "Does anyone have a map?")
    for device in everyone:
        device.sees("The dock lights die one by one.")
        device.sees("Does anyone have a map?")
    with warden.budget(2):
        show(warden, "Warehouse plan")
    for device in (*players, screen):
        expect(loaded(device)).to_be_visible()
    expect(alice("#panel-latest")).to_be_empty()
    for talk in (warden(f"#notes {TALK} li"), bob(f".column {TALK} li")):
        expect(talk.last).to_be_in_viewport()

    # A vote. One phone sleeps through the asking, and one player changes her mind.
    wire.blocked = True
    wire.links[-1].close()
    with warden.budget(3):
        ask(warden, "Who opens the cold store?", "A character")
    screen.sees("Who opens the cold store?", QUESTION)
    with alice.budget(2):
        alice.sees("Everyone will read the answers, with names.", QUESTION)
        alice.taps_all("Alice", "Seal", within=QUESTION)
    alice.taps_all("Change it", within=QUESTION)
    alice.taps_all("Bob", "Seal", within=f"{QUESTION} form")
    bob.tap("Dr. Imre", QUESTION)
    bob.page.reload()
    bob.is_live()
    for device in (warden, bob, screen):
        device.check_access()
    bob.tap("Seal", QUESTION)
    wire.blocked = False
    imre.is_live()
    imre.check_access()
    imre.taps_all("Bob", "Seal", within=f"{QUESTION} form")
    expect(screen(".slip.down")).to_have_count(3)
    expect(warden(".question .face")).to_have_count(0)
    warden.tap("Reveal the answers")
    for device in everyone:
        device.sees("Bob, by 2 of 3.", QUESTION)
    alice.check_access()

    # The story goes on, and the answers make way for it.
    expect(alice(".question .slips")).to_be_visible()
    warden.tap(warden("#note-text"))
    send(warden, "#note-box", "The door sighs open.")
    expect(alice(".question .slips")).to_be_hidden()
    alice.sees("Bob, by 2 of 3.", QUESTION)
    expect(line(alice, "The door sighs open.")).to_be_in_viewport()
    alice.check_layout()
    alice.tap("Answers", QUESTION)
    expect(alice(".question .slips")).to_be_visible()

    # What Bob finds inside is between him and the Warden.
    show(warden, "Chosen players", "Bob", "foreman")
    expect(bob("#panel-shown blockquote")).to_be_visible()
    ask(warden, "Do you pocket the sample?", "Only me", "Alice", "Dr. Imre")
    bob.sees("Only the Warden will read your answer.", QUESTION)
    bob.page.fill(f"{QUESTION} [name=slip-text]", "Yes, in my boot")
    bob.tap("Seal", QUESTION)
    has_nothing_of("in my boot", warden)
    warden.tap("Read the answers")
    warden.sees("Yes, in my boot", QUESTION)
    with warden.budget(3):
        warden.taps_all("Whisper", "Bob", within="#note-box")
        send(warden, "#note-box", "It is warm, and it moves.")
    with bob.budget(2):
        bob.tap("Reply", "body")
        send(bob, "#talk-box", "I keep smiling.")
    warden.sees("I keep smiling.", TALK)
    for secret in ("pocket the sample", "in my boot", "It is warm", "keep smiling"):
        has_nothing_of(secret, alice, imre, screen)

    # An unnamed vote, and what the report keeps of it all.
    ask(warden, "Do we trust Bob?", "Yes or no", "without names")
    for player, answer in zip(players, ("No", "Yes", "No"), strict=True):
        player.taps_all(answer, "Seal", within=f"{QUESTION} form")
    warden.tap("Reveal the answers")
    expect(screen(".question .face p")).to_have_text(["No", "No", "Yes"])
    warden.tap(line(warden, "The dock lights").get_by_text("Keep"))
    warden.tap("Wrap up")
    for kept in ("The dock lights die", "Alice and Dr. Imre named Bob", "two said no"):
        warden.sees(kept)
    assert "Does anyone have a map?" not in warden.page.content()


def test_every_deadline_by_post_is_in_the_phones_own_time(room):
    warden = room.demo()
    alice = room.phone("Alice")
    warden.page.goto(f"{room.console}settings/")
    warden.taps_all("Play by post", "Give slips a deadline", "Save")
    warden.sees("Saved.")
    warden.page.goto(room.console)
    warden.is_live()
    for text in ("Who goes first?", "Who goes last?"):
        ask(warden, text)
    expect(alice("[data-deadline]")).to_have_text([re.compile(r"\(in \d+ hours\)")] * 2)
