"""What htmx is answered, beside what a plain request is."""

import pytest
from django.urls import reverse

from tests.cast import committing

# Each page, what it saves, and what it refuses.
FORMS = [
    ("settings", {"name": "Kept", "system": "mothership", "theme": "terminal"}, {"name": "Kept"}),
    ("own_tables", {"rows": "1-20 Kept"}, {"rows": "30 Kept"}),
    ("merchants", {"name": "Kept"}, {"name": "Kept", "purse": "-5"}),
]
PAGES = ["settings", "house_rules", "own_tables", "merchants", "coins", "fights", "bestiary", "new-beast"]


def by_htmx(page):
    return {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}"}


def post(table, page, data, to=None):
    return table.warden.client.post(to or page, data, headers=by_htmx(page), follow=True)


@pytest.mark.parametrize("name", PAGES)
def test_htmx_gets_the_content_of_a_page_and_a_cache_keeps_the_two_apart(table, name):
    page = reverse(name, args=[table.id])
    whole, fragment = table.warden.client.get(page), table.warden.client.get(page, headers=by_htmx(page))
    for part in ("<html", "<main", "<script"):
        assert part in whole.text
    assert not any(part in fragment.text for part in ("<html", "<main", "<script"))
    assert all(part in fragment.text for part in ("<title>", "<h1>"))
    assert all("HX-Request" in response["Vary"] for response in (whole, fragment))
    assert "unsafe" not in whole["Content-Security-Policy"]


@pytest.mark.parametrize(("name", "saved", "refused"), FORMS)
def test_a_form_is_refused_and_saved_with_a_fragment_or_plainly(table, name, saved, refused):
    page = reverse(name, args=[table.id])
    for data in (refused, saved):
        answer = post(table, page, data)
        assert (answer.status_code, "HX-Redirect" in answer, "<html" in answer.text) == (200, False, False)
        assert ("Kept" in answer.text, 'class="refusal"' in answer.text) == (True, data is refused)
    assert "<html" in table.warden.client.post(page, refused).text
    plain = table.warden.client.post(page, saved | {"name": "Another"})
    assert (plain.status_code, plain.url.startswith(page)) == (302, True)


def test_a_notice_comes_with_the_fragment_and_is_not_shown_again(table):
    page = reverse("settings", args=[table.id])
    answer = post(table, page, {"link": "join"}, to=reverse("replace_link", args=[table.id]))
    assert "There is a new join link" in answer.text
    assert "There is a new join link" not in table.warden.page(page)


def test_a_redirect_to_another_page_is_left_to_the_browser_with_its_notice(table):
    fights = reverse("fights", args=[table.id])
    fight = post(table, fights, {"name": "Bridge"})["HX-Redirect"]
    assert fight == reverse("fight", args=[table.id, table.campaign.plans.get(name="Bridge").id])
    answer = post(table, fight, {"delete": ""})
    assert (answer.status_code, answer["HX-Redirect"], answer.text) == (200, fights, "")
    assert "Bridge is deleted." in table.warden.page(fights)


def test_a_redirect_to_the_same_page_keeps_its_query(table):
    page = reverse("house_rules", args=[table.id]) + "?from=menu"
    answer = table.warden.client.post(page, {"any": "thing"}, headers=by_htmx(page + "#end"))
    assert (answer.status_code, answer.url) == (302, page)


def test_a_new_theme_loads_the_whole_page(table):
    page = reverse("settings", args=[table.id])
    assert post(table, page, {"name": "Same", "system": "mothership", "theme": "folk"})["HX-Redirect"] == page


def test_only_a_new_theme_reloads_the_open_screens(table):
    page = reverse("settings", args=[table.id])
    for theme, reloads in (("terminal", False), ("folk", True)):
        with committing():
            post(table, page, {"name": "Renamed", "system": "mothership", "theme": theme})
        for person in (table.warden, table.alice, table.screen):
            assert ("dismissed" in person.pushes()) == reloads
            assert person.get().status_code == 200
