import json

from playwright.sync_api import expect

from campaigns.exports.archive.uploads import PART_BYTES


def test_an_archive_is_sent_in_parts_through_a_dropped_connection(room):
    warden = room.demo()
    page = warden.page
    archive = json.loads(page.evaluate("fetch('archive/download/').then((answer) => answer.text())"))
    archive["campaign"]["name"] = "The Longer Haul"
    data = json.dumps(archive).encode() + b" " * 2 * PART_BYTES
    page.goto(page.url.partition("/c/")[0] + "/restore/")
    page.set_input_files("[name=archive]", {"name": "a.json", "mimeType": "text/plain", "buffer": data})
    page.route("**/restore/parts/*", lambda route: route.abort(), times=1)
    warden.tap("Restore")
    warden.sees("Waiting for the server")
    warden.check_access()
    warden.sees("To keep both, tick the box.")
    page.check("[name=copy]")
    warden.tap("Restore")
    warden.sees("Restored “The Longer Haul (copy)”")
    expect(page.locator("progress")).to_have_count(0)
