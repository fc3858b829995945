"""Several processes on PostgreSQL and Redis, and the set-up that docs/hosting.md describes."""

import asyncio
import itertools
import json
import ssl
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest
from websockets.exceptions import InvalidStatus

from config.bench.browser import Browser
from config.bench.processes import Server
from config.bench.tables import PLAYERS, REVEAL, SEALS, TAPS, SocketClient, Table, seed
from tests.cast import message
from tests.cluster.services import Nginx, Postgres, Redis
from tests.server.conftest import PASSWORD
from tests.server.running import check_history, facedown, play, refusal

pytestmark = pytest.mark.cluster


class Cluster:
    def __init__(self, folder, postgres, redis):
        self.folder, self.postgres, self.redis = folder, postgres, redis
        self.settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        self.servers = []

    def start(self, **settings):
        """Two processes at once, so that they race to make the secret key and to migrate."""
        self.servers = [Server(self.folder, **self.settings | settings) for _ in range(2)]
        with ThreadPoolExecutor() as threads:
            list(threads.map(Server.start, self.servers))

    def table(self, browser=None):
        """Unless a browser is given, its seats alternate between the two processes."""
        ports = itertools.cycle(server.port for server in self.servers)
        (keys,) = seed(self.folder, **self.settings)
        return Table(keys, browser or (lambda: Browser(next(ports))))

    def query(self, statement):
        with psycopg.connect(self.settings["DATABASE_URL"]) as connection:
            return connection.execute(statement).fetchall()


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as service:
        yield service


@pytest.fixture
def cluster(tmp_path, postgres):
    with Redis() as redis:
        cluster = Cluster(tmp_path, postgres, redis)
        yield cluster
        for server in cluster.servers:
            server.kill()


def test_seals_and_reveals_race_across_two_processes_and_each_round_resolves_once(cluster):
    cluster.start()
    table = cluster.table()
    elsewhere = SocketClient(Browser(cluster.servers[1].port), table.warden.path, table.keys.warden)

    async def scene():
        listening = asyncio.create_task(elsewhere.listen())
        for _ in range(8):
            await table.play_until(SEALS)
            slips = [await table.slip(seat) for seat in range(PLAYERS)]
            seals = [table.players[seat].do("seal", slips[seat]) for seat in [*range(PLAYERS), 0]]
            await asyncio.gather(*seals)
            token = table.token
            presses = [warden.attempt("advance", {"stage": [token]}) for warden in (table.warden, elsewhere)]
            assert sorted(map(bool, await asyncio.gather(*presses))) == [False, True]
            assert (await table.shown(token)).missing == 0
            table.taps += TAPS - SEALS
        listening.cancel()

    play(table, scene)
    check_history(table, cluster.query)
    assert cluster.servers[0].log == ""


def test_what_happens_while_redis_is_away_is_kept_and_reaches_every_phone_afterwards(cluster):
    cluster.start()
    table = cluster.table()

    async def scene():
        await table.play_until(REVEAL)
        token, warden = table.token, table.warden
        cluster.redis.stop()
        assert Browser(cluster.servers[0].port).get("/healthz").status == 503
        assert post(warden, "advance", stage=token) == {}
        await asyncio.sleep(1)
        cluster.redis.start()
        assert (await table.shown(token)).missing == 0
        table.taps += 1
        assert (await table.finish_round()).missing == 0

    play(table, scene)
    check_history(table, cluster.query)
    assert "Redis is back" in cluster.servers[0].log
    assert "Traceback" not in cluster.servers[0].log


def post(client, command, **data):
    """A tap by plain HTTP, as a page makes it while it has no socket."""
    browser = client.browser
    browser.get(client.path)
    token = {"X-CSRFToken": browser.cookies["csrftoken"], "Content-Type": "application/json"}
    return json.loads(
        browser.request("POST", f"{client.path}do/", message(command, **data).encode(), **token).body
    )["errors"]


def test_a_tap_while_postgresql_is_away_is_refused_clearly_and_play_resumes(cluster):
    cluster.start()
    table = cluster.table()

    async def scene():
        await table.play_until(SEALS + 2)
        slip = await table.slip(2)
        cluster.postgres.stop()
        try:
            assert "cannot reach its storage" in (await table.players[2].attempt("seal", slip))[""]
        finally:
            cluster.postgres.start()
        for server in cluster.servers:
            while Browser(server.port).get("/healthz").status != 200:
                await asyncio.sleep(0.1)
        assert (await table.finish_round()).missing == 0

    play(table, scene)
    check_history(table, cluster.query)


def test_behind_nginx_with_https(cluster):
    with Nginx() as nginx:
        host = f"table.example.org:{nginx.port}"
        public = {"FACEDOWN_PUBLIC_URL": f"https://{host}"}
        cluster.start(**public)
        nginx.stop()
        nginx.upstream_ports = [server.port for server in cluster.servers]
        nginx.start()
        tls = ssl.create_default_context(cafile=nginx.certificate)
        browser = partial(Browser, nginx.port, host, tls)

        warden = browser()
        page = warden.post(cluster.servers[0].warden_path, {"username": "Ash", "password": PASSWORD})
        assert (page.path, page.status) == ("/", 200)
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert "Secure" in browser().get("/login/").headers["Set-Cookie"]
        assert Browser(nginx.port, "other.example.org", tls).get("/login/").status == 400
        guesser = browser()
        guesses = [
            guesser.post("/join/", {"code": "AAAAAA"}, **{"X-Forwarded-For": f"192.0.2.{n}"})
            for n in range(11)
        ]
        assert [page.status for page in guesses] == [200] * 10 + [429]

        table = cluster.table(browser)
        assert f"https://{host}/j/" in table.warden.browser.get(f"{table.warden.path}invitation/").text

        async def scene():
            assert (await table.finish_round()).missing == 0
            with pytest.raises(InvalidStatus, match="403"):
                await table.warden.browser.socket(f"{table.warden.path}socket/", "https://other.example.org")

        play(table, scene)
    check = ["manage", "--data-dir", cluster.folder, "check", "--deploy", "--fail-level", "WARNING"]
    assert facedown(*check, **cluster.settings | public).returncode == 0


def test_moving_from_sqlite_to_postgresql_in_mid_round(cluster):
    folder, dump = cluster.folder, cluster.folder / "all.jsonl"
    (keys,) = seed(folder)
    with Server(folder) as server:
        table = Table(keys, partial(Browser, server.port))
        play(table, lambda: table.play_until(SEALS + 3))
    assert facedown("demo", "--data-dir", folder).returncode == 0
    manage = partial(facedown, "manage", "--data-dir", folder)
    leave_out = ["--exclude", "contenttypes", "--exclude", "auth.permission"]
    assert manage("dumpdata", *leave_out, "--format", "jsonl", "--output", dump).returncode == 0
    assert manage("migrate", **cluster.settings).returncode == 0
    loaded = manage("loaddata", dump, **cluster.settings)
    assert loaded.returncode == 0, loaded.stderr
    cluster.start()
    moved = Table(keys, partial(Browser, cluster.servers[0].port))
    moved.taps = table.taps

    async def scene():
        assert (await moved.finish_round()).missing == 0

    play(moved, scene)


def test_a_server_that_cannot_reach_its_storage_says_so_in_one_line(cluster):
    serve = partial(facedown, "serve", "--host", "127.0.0.1", "--port", 0, "--data-dir", cluster.folder)
    missing = cluster.settings | {"DATABASE_URL": cluster.postgres.url("missing")}
    assert "Cannot reach PostgreSQL" in refusal(serve(**missing))
    cluster.redis.stop()
    assert "Cannot reach Redis" in refusal(serve(**cluster.settings))
