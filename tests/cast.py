"""The fixed cast of the tests: a Warden, two players, the table screen and a stranger."""

import itertools
import json
import re
from html import unescape

from django.contrib.auth.models import User
from django.test import Client, TestCase
from django.urls import reverse
from msgspec.structs import replace

from campaigns.engine.creatures import characters
from campaigns.engine.procedure import Outcome
from campaigns.site.founding import found_campaign, found_demo
from campaigns.table import registry
from campaigns.table.changing import changing
from campaigns.table.dispatch import FAULT
from campaigns.table.models import Seat
from campaigns.table.state import TableState

_numbers = itertools.count()


def committing():
    """Runs the `on_commit` callbacks, and so the pushes, that a test's transaction would hold back."""
    return TestCase.captureOnCommitCallbacks(execute=True)


def message(command, request_id=None, **data):
    """What a browser sends. True is a tick, False and None are left out, and a list is several values."""
    values = {
        name: _as_strings(value) for name, value in data.items() if value is not None and value is not False
    }
    return json.dumps({"id": request_id or f"r{next(_numbers)}", "command": command, "data": values})


def _as_strings(value):
    if isinstance(value, list | tuple):
        return [str(item) for item in value]
    return ["on"] if value is True else [str(value)]


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


class Person:
    """One browser at the table. `id` is their character's, if they are a player."""

    def __init__(self, cast, path, client=None, group="", id=""):
        self.cast, self.path, self.client, self.id = cast, path, client or Client(), id
        self.group = f"{cast.id}.{group}"
        self.seat = group

    def send(self, body):
        with committing():
            response = self.client.post(f"{self.path}do/", body, content_type="application/json")
        assert FAULT not in response.content.decode(), "A crash is not a refusal: see the captured log."
        return response

    def attempt(self, command, **data):
        """The errors by field, which are empty if it was done."""
        return self.send(message(command, **data)).json()["errors"]

    def do(self, command, **data):
        reply = self.send(message(command, **data)).json()
        assert reply["errors"] == {}, reply["errors"]
        return reply["notice"]

    def attempt_seal(self, prompts=None, command="seal", stage=None, again=False, **fields):
        slip = {f"slip-{name}": value for name, value in fields.items()}
        return self.attempt(
            command, stage=stage or self.cast.token, prompts=prompts or self.id, again=again, **slip
        )

    def seal(self, prompts=None, **fields):
        assert self.attempt_seal(prompts, **fields) == {}

    def get(self, path=""):
        return self.client.get(path if path.startswith("/") else self.path + path)

    def page(self, path=""):
        response = self.get(path)
        assert response.status_code == 200
        return response.content.decode()

    def panels(self):
        return json.loads(self.page("now/"))["panels"]

    def reads(self, panel):
        return text_of(self.panels()[panel])

    def dialog(self, name, about=""):
        return self.page(f"dialog/{name}/?about={about}")

    def key(self, action="make", **fields):
        """Presses that button of the seat key's page, and gives the key that the page then shows."""
        with committing():
            response = self.client.post(f"{self.path}key/", {"action": action, **fields}, follow=True)
        return "".join(re.findall(r'id="seat-key"[^>]*value="(.*?)"', response.text))

    def second_device(self, key=None):
        """Another browser, which has typed this seat's key."""
        device = Person(self.cast, self.path, group=self.seat, id=self.id)
        with committing():
            assert device.client.post(reverse("code"), {"code": key or self.key()}).url == self.path
        return device

    def pushes(self):
        """The panels of each push to this viewer so far."""
        return [push.get("panels", "dismissed") for group, push in self.cast.pushed if group == self.group]


class Cast:
    """A campaign with its Warden, the table screen, a stranger, and two phones: `alice` and `bob`.

    Unless it is a demo with a past, it opens with a session zero.
    """

    def __init__(self, pushed, system, demo):
        self.pushed = pushed
        self.user = User.objects.create_user(f"warden{next(_numbers)}")
        self.campaign = found_demo(self.user, demo) if demo else found_campaign(self.user, "Test", system)
        self.id = self.campaign.id
        if not self.campaign.sessions.exclude(ended=None).exists():
            self.campaign.sessions.update_or_create(defaults={"number": 0})
            self.campaign.refresh_from_db()
            self.campaign.digests.setdefault("journal", {})["number"] = 0
            self.campaign.save(update_fields=["digests"])
        self.warden = Person(self, reverse("console", args=[self.id]), group="warden")
        self.warden.client.force_login(self.user)
        token = self.campaign.screen_token
        self.screen = Person(self, reverse("screen", args=[token]), group=token)
        self.stranger = Client()
        self.players = []
        names = [character.name for character in characters(self.board)][:2] or ["Alice", "Bob"]
        self.alice, self.bob = (self.join(name) for name in names)

    def join(self, name, client=None):
        """A phone that takes, makes or asks for the character of that name."""
        client = client or Client()
        known = set(Seat.objects.values_list("id", flat=True))
        with committing():
            response = client.post(reverse("join", args=[self.campaign.join_token]), {"name": name})
        assert response.status_code == 302
        seat = next(iter(set(Seat.objects.values_list("id", flat=True)) - known), "")
        player = Person(self, reverse("phone", args=[self.id]), client, seat, self.piece(name).id)
        self.players.append(player)
        return player

    @property
    def board(self):
        return TableState(self.id).board

    @property
    def current_stage(self):
        return TableState(self.id).current_stage()

    @property
    def token(self):
        return self.current_stage.token

    def piece(self, name):
        return next(piece for piece in self.board if piece.name == name)

    def change(self, change):
        """Runs `change(state)` under the table's lock."""
        with committing(), changing(self.id) as state:
            return change(state)

    def put(self, *pieces):
        self.change(lambda state: state.step("Setting up", Outcome(state.board.put(*pieces)), aside=True))

    def edit(self, name, /, **fields):
        self.put(replace(self.piece(name), **fields))

    def settings(self, **fields):
        type(self.campaign).objects.filter(id=self.id).update(**fields)
        self.campaign.refresh_from_db()

    def house_rules(self, **chosen):
        self.settings(house_rules={"chosen": chosen})

    def start(self, plan):
        self.warden.do("start_plan", plan=self.campaign.plans.get(name=plan).id)

    def advance(self, choice=None):
        """Presses the primary button, or the one with that choice."""
        current = self.current_stage
        self.warden.do("advance", stage=current.token, choice=choice or current.stage.buttons[0].choice)

    def undo(self):
        self.warden.do("undo", step=re.findall(r'name="step" value="(.*?)"', self.warden.panels()["undo"])[0])

    def rig(self, who, purpose, sides, *faces):
        """Fixes this round's dice of one name. `who` is a piece's id."""
        keys = {f"{who}/{purpose}/{sides}/{nth}": face for nth, face in enumerate(faces)}
        self.change(lambda state: state.current_stage().record.faces.update(keys))

    def everything_for(self, person):
        """All that the table gives this viewer: pushes so far, the page, the log and each dialog.

        Times and the form token, which differ between any two runs, are left out.
        """
        paths = ["", "now/"]
        if person is not self.screen:
            abouts = ["", *(player.id for player in self.players)]
            paths += [reverse("log", args=[self.id])]
            # That a player gets 404 from the others is the route walk's business.
            names = [
                name for name, dialog in registry.dialogs.items() if dialog.players or person is self.warden
            ]
            paths += [f"dialog/{name}/?about={about}" for name in names for about in abouts]
        if person is self.warden:
            paths += [f"as/{character.id}/" for character in characters(self.board)]
        got = [json.dumps(person.pushes()), *(person.get(path).content.decode() for path in paths)]
        varying = r'(data-(at|since|csrf)|digests" content|(unfold|csrfmiddlewaretoken)\\?" value)'
        return [re.sub(varying + r'=\\?"[^"]*"|latest-\d+', "", text) for text in got]
