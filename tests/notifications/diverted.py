"""`facedown serve`, with every request that it makes taken to a stand-in on loopback."""

import sys

from requests.adapters import HTTPAdapter

from config.bench.processes import Server
from config.cli import main
from tests.notifications.services import diverted_to


class DivertedServer(Server):
    def __init__(self, folder, services, **settings):
        self.services = services
        super().__init__(folder, **settings)

    def arguments(self):
        return ["tests.notifications.diverted", str(self.services.server_port), *super().arguments()[1:]]


if __name__ == "__main__":
    HTTPAdapter.send = diverted_to(sys.argv.pop(1))
    raise SystemExit(main())
