from playwright.sync_api import expect


def fill(device, form, **values):
    for name, value in values.items():
        device(f"#{form} [name={name}]").fill(value)


def test_a_party_travels_earns_xp_and_loses_and_raises_a_friend(room):
    warden = room.new_campaign("Dolmenwood")
    wren, osric = room.phone("Wren"), room.phone("Osric")

    with warden.budget(2):
        warden.tap("Time")
        warden.tap("A night's rest")
    wren.sees("Day 2", "#panel-party-today")

    warden.uses_tool("Travel")
    fill(warden, "set-out", destination="Mossgate", easy="five")
    warden.tap("Set out")
    warden.sees("Give a whole number")
    expect(warden("#set-out [name=destination]")).to_have_value("Mossgate")
    warden.check_access()
    fill(warden, "set-out", easy="5")
    warden.tap("Set out")
    osric.sees("Day 4 · Mossgate")

    with warden.budget(3):
        warden.uses_tool("Award XP")
        fill(warden, "award-xp", amount="1,001")
        warden.tap("Share it out")
    wren.sees("500 each to Wren and Osric")

    for fate, preview in (("Death", "departs for the afterlife"), ("Unravel Death", "soulless")):
        warden.tap("Party", "#tools")
        warden.tap("Wren", "dialog")
        warden.sees(preview, "dialog")
        warden.tap(fate, "dialog")
        warden.tap("Apply")
    osric.sees("raises Wren from the dead")
    assert "afterlife" not in wren.page.content()

    warden.tap("Party", "#tools")
    warden.tap("Wren", "dialog")
    warden.sees("Life and soul")
    warden.check_access()
    warden.tap("Reveal it")
    wren.sees("Wren is known to be mortal, with a soul in the afterlife.")
    wren.check_access()


def test_a_campaign_is_downloaded_deleted_and_restored(room):
    warden = room.new_campaign(name="Salvage")
    phone = room.phone("Ines")
    warden.tap("Menu")
    warden.tap("Archive")
    with warden.page.expect_download() as download:
        warden.tap("Download the archive")
    warden.tap("Delete this campaign")
    warden.tap("Delete it for good")
    warden.check_access()
    warden.tap(warden("button.danger"))
    warden.sees("Deleted “Salvage”")
    expect(phone("#panel-me")).to_have_count(0)

    warden.tap("Restore a campaign")
    warden("[name=archive]").set_input_files(download.value.path())
    warden.check_access()
    warden.tap("Restore")
    warden.tap(
        warden(
            "a.choice",
        ).filter(has_text="Salvage")
    )
    warden.sees("Ines", "#panel-roster")
