"""A whole Mothership fight, with harm by every route."""

from tests.browser.test_table import OPEN_PROMPT, ambush, attack


def from_the_roster(warden, name, button, amount=None):
    warden.tap(name, "#roster")
    if amount:
        warden.page.fill("#roster input[name=amount]", amount)
    warden.tap(button, "#roster .toolbar")


def edit_sheet(warden, name, refusal="", **typed):
    warden.opens_sheet(name)
    warden.tap("Edit the sheet", "dialog")
    for field, value in typed.items():
        warden.page.fill(f"dialog [name={field}]", value)
    warden.tap("Save", "dialog")
    if refusal:
        warden.sees(refusal, "dialog")
        warden.tap("Close", "dialog")
    warden.sees("Own rolls", "dialog")
    warden.tap("Close", "dialog")


def test_a_whole_fight_with_a_removed_foe_a_fall_and_a_recovery(room):
    warden = room.demo()
    alice, bob = room.phone("Alice"), room.phone("Bob")
    ambush(room)
    attack(alice, "Hunter A")
    attack(bob, "Hunter B")
    from_the_roster(warden, "Hunter A", "Remove")
    warden.tap("Reveal")
    bob.sees("Alice, attack on Hunter B (in place of Hunter A)")

    # Bob rolls his own dice, and is asked for the Wound that he takes between rounds.
    bob.taps_all("Dice", "Use real dice", "Now")
    edit_sheet(warden, "Bob", health="0")
    bob.sees("Bob: Wound roll")
    bob.taps_all("0", "Enter", within="#panel-calls")
    warden.sees("Bob, Wound table: 0.")

    from_the_roster(warden, "Alice", "Damage", "99")
    warden.sees("Alice, death save:")
    alice.tap("Log")
    alice.sees("Alice is down.")
    assert "death save" not in alice.page.content()

    edit_sheet(warden, "Alice", refusal="at least 1", max_health="0")
    edit_sheet(warden, "Alice", wounds="1")
    alice.sees("Alice is at Health 1 of 15.")

    warden.tap("Call for a check")
    warden.taps_all("Other dice", "or less", within="dialog")
    warden.page.fill("dialog [name=dice]", "1d100 [+]")
    warden.page.fill("dialog [name=target]", "40")
    warden.tap("Call for it", "dialog")
    alice.tap("Now")
    alice.sees("Roll 1d100 [+], needing 40 or less: 64%.")
    alice.tap("Roll", "#panel-calls")
    warden.sees("Alice, roll: 1d100 [+]")
    warden.tap("Waive")

    warden.tap("Next round")
    warden.tap("Bob", OPEN_PROMPT)
    warden.tap("Ask the players")
    attack(alice, "Hunter B")
    attack(bob, "Hunter B")
    warden.tap("Reveal")
    bob.tap("90", "#panel-wanted")
    bob.tap("1", "#panel-wanted .faces + .faces")
    bob.tap("Enter", "#panel-wanted")
    alice.sees("Bob, attack on Hunter B: 91")
    for _wound in range(2):
        from_the_roster(warden, "Hunter B", "Damage", "1")
    warden.sees("No foe is standing")
    warden.tap("End scene")
    for phone in (alice, bob):
        phone.sees("It turned when Alice went down.")
