"""Two processes that find the same outbox send each message once."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from config.bench.tables import seed
from tests.cluster.services import Postgres, Redis
from tests.notifications.diverted import DivertedServer
from tests.notifications.services import WEBHOOK, Channel, Services

pytestmark = pytest.mark.cluster

CHANNELS = 200  # many batches, so that both processes are at work together
FILL_THE_OUTBOX = f"""
    INSERT INTO notifications_destination
        (campaign_id, audience, session, address, keys, origin, told, not_before, failure)
    SELECT id, 'discord', '', '{WEBHOOK}' || number, '{{}}', 'http://localhost', '{{}}', now(), ''
    FROM campaigns_campaign, generate_series(1, {CHANNELS}) AS number;
    INSERT INTO notifications_notification (destination_id, key, text, path, timed, due, expires, tries)
    SELECT id, '', 'Go.', '', false, now(), now() + interval '1 day', 0 FROM notifications_destination
"""


def test_two_processes_that_start_together_send_each_message_once(tmp_path):
    with Postgres() as postgres, Redis() as redis, Services() as services:
        settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        seed(tmp_path, **settings)
        channels = {f"{WEBHOOK}{number}?wait=true": Channel() for number in range(1, CHANNELS + 1)}
        services.inboxes |= channels
        with psycopg.connect(settings["DATABASE_URL"]) as connection:
            connection.execute(FILL_THE_OUTBOX)
        servers = [DivertedServer(tmp_path, services, **settings) for _ in range(2)]
        try:
            with ThreadPoolExecutor() as threads:
                list(threads.map(DivertedServer.start, servers))
            for channel in channels.values():
                assert channel.arrivals.get(timeout=60)["content"].endswith("Go.")
        finally:
            for server in servers:
                server.kill()
    assert {channel.calls for channel in channels.values()} == {1}
