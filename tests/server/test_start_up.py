import socket
import stat
import subprocess
import sys

import pytest

from config.bench.browser import Browser
from config.bench.processes import PACKAGES, Server, clean_environment
from config.environment import postgres
from tests.server.conftest import PASSWORD
from tests.server.running import facedown, refusal


def test_first_start_prints_a_link_that_makes_one_account_and_a_restart_keeps_it_signed_in(tmp_path):
    with Server(tmp_path / "my games" / "é") as server:
        warden, link = Browser(server.port), server.warden_path
        assert warden.get("/healthz").text == "ok\n"
        assert "this machine only" in server.greeting
        assert warden.post(link, {"username": "Ash", "password": PASSWORD}).path == "/"
        assert Browser(server.port).get(link).status == 404
        server.kill()
        server.start()
        assert server.warden_path == "/"
        assert warden.get("/password/").path == "/password/"
        assert stat.S_IMODE((server.folder / "secret_key").stat().st_mode) == 0o600
        assert server.log == ""


def test_login_prints_a_link_to_the_running_server(server):
    link = facedown("login", FACEDOWN_DATA_DIR=str(server.folder)).stdout.split()[-1]
    assert link.startswith(f"http://localhost:{server.port}/")
    warden = Browser(server.port)
    form = warden.get(link.removeprefix(f"http://localhost:{server.port}"))
    assert warden.post(form.path, {"password": "ten foot pole"}).path == "/"


def test_a_second_server_on_one_folder_is_refused(server):
    assert "already using" in refusal(facedown("serve", "--port", 0, "--data-dir", server.folder))
    assert Browser(server.port).get("/healthz").status == 200


def test_ctrl_c_stops_it_quietly(server):
    Browser(server.port).get("/login/")
    server.process.send_signal(2)
    assert server.process.wait(timeout=30) == 0
    assert server.log == ""


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = facedown("serve", "--data-dir", tmp_path, FACEDOWN_HOST="127.0.0.1", FACEDOWN_PORT=port)
    assert f"Port {port} is already in use" in refusal(result)


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"FACEDOWN_PORT": "eighty"}, "from 0 to 65535"),
        ({"FACEDOWN_PORT": "65536"}, "from 0 to 65535"),
        ({"FACEDOWN_DATA_DIR": __file__}, "it is a file"),
        ({"FACEDOWN_DATA_DIR": f"{__file__}/below"}, "Cannot keep data in"),
        ({"FACEDOWN_OPEN_SIGNUPS": "perhaps"}, "FACEDOWN_OPEN_SIGNUPS must be 1 or 0"),
        ({"FACEDOWN_PUBLIC_URL": "table.example.org"}, "must start with https://"),
        ({"FACEDOWN_PUBLIC_URL": "https://example.org/table"}, "no path"),
        ({"DATABASE_URL": "mysql://ash:hunter2@127.0.0.1/db"}, "must start with postgresql://"),
        ({"DATABASE_URL": "postgresql://ash:hunter2@127.0.0.1/"}, "must end with the database's name"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, given, says):
    usual = {"FACEDOWN_HOST": "127.0.0.1", "FACEDOWN_PORT": "0", "FACEDOWN_DATA_DIR": str(tmp_path)}
    line = refusal(facedown("serve", **usual | given))
    assert says in line
    assert "hunter2" not in line


def test_the_database_address_gives_its_parts_and_options(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://ash:p%40ss@127.0.0.1:6432/my%20games/?sslmode=require")
    database = postgres("DATABASE_URL")
    parts = [database[part] for part in ("USER", "PASSWORD", "HOST", "PORT", "NAME", "OPTIONS")]
    assert parts == ["ash", "p@ss", "127.0.0.1", 6432, "my games", {"sslmode": "require"}]


def python(*arguments, **settings):
    environment = clean_environment(**settings)
    return subprocess.run([sys.executable, *arguments], cwd=PACKAGES, env=environment, capture_output=True)


def test_importing_the_settings_writes_nothing(tmp_path):
    assert python("-c", "import config.settings", FACEDOWN_DATA_DIR=str(tmp_path / "data")).returncode == 0
    assert not any(tmp_path.iterdir())


def test_the_migrations_match_the_models(folder):
    result = python("manage.py", "makemigrations", "--check", "--dry-run", FACEDOWN_DATA_DIR=str(folder))
    assert result.returncode == 0, result.stdout


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    check = ["check", "--deploy", "--fail-level", "WARNING"]
    result = facedown("manage", "--data-dir", tmp_path, *check, FACEDOWN_PUBLIC_URL="https://table.test")
    assert result.returncode == 0, result.stderr
