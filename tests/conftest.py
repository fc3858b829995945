import gc
import random

import pytest
from django.core.cache import cache
from hypothesis import settings as hypothesis_settings

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    """As in the server, the garbage collector need not look again and again through all that was imported."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


@pytest.fixture(autouse=True)
def _quick_and_clean(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    # Each test client would list every static file afresh. The tests that fetch one use a real server.
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if not name.endswith("StaticFiles")]
    cache.clear()


@pytest.fixture
def make_table(db, monkeypatch):
    """Makes a `Cast` around a new or demo campaign. Dice and ids are seeded, and pushes are recorded."""
    from campaigns import tokens
    from campaigns.engine import dice
    from campaigns.table import dispatch, push, storage
    from campaigns.table.models import Table
    from campaigns.table.panels import kept_views
    from campaigns.table.panels.render import render_panels
    from tests.cast import Cast

    pushed = []

    async def record(messages):
        """Keeps each push as the whole of what its viewer then has."""
        for group, message in messages:
            if "views" in message:
                earlier = next(
                    (push_message.get("panels", {}) for to, push_message in reversed(pushed) if to == group),
                    {},
                )
                message = {
                    "panels": earlier
                    | render_panels(group.partition(".")[0], message["role"], message["views"])
                }
            pushed.append((group, message))

    def checked(state, panel, viewers, views_of=kept_views.views_of):
        """Whatever a test plays, a view that is used again must be the one that would have been built."""
        views = views_of(state, panel, viewers)
        if panel.reads is not None:
            built = [panel.build(state, viewer) for viewer in viewers]
            assert repr(views) == repr(built), f"The panel `{panel.key}` reads more than it says."
        return views

    monkeypatch.setattr(kept_views, "views_of", checked)
    monkeypatch.setattr(push, "_send", record)
    monkeypatch.setattr(dispatch, "_check_rate", lambda seat: None)
    monkeypatch.setattr(dice.chance, "choice", random.Random(1).choice)
    monkeypatch.setattr(tokens, "source", random.Random(2))
    yield lambda system="mothership", demo=None: Cast(pushed, system, demo)
    # Whatever a test played, a process with no cache must find the same boards in the rows.
    for stored in Table.objects.all():
        assert repr(storage.read_rows(stored)) == repr(storage.load(stored.pk)[1])


@pytest.fixture
def table(make_table):
    """The Mothership demo, with Alice and Bob on phones and Dr. Imre on none."""
    return make_table(demo="mothership")
