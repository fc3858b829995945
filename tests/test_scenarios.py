"""Every file in tests/scenarios, through the `facedown resolve` command."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from config.cli import main

FOLDER = Path(__file__).parent / "scenarios"
WAREHOUSE = (FOLDER / "mothership" / "warehouse.toml").read_text()


@pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("*/*.toml")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_scenario(path, capsys):
    refused = tomllib.loads(path.read_text(encoding="utf-8")).get("refused", "")
    code, printed = main(["resolve", "--check", str(path)]), capsys.readouterr()
    assert (code, printed.err if not refused else "") == (2 if refused else 0, "")
    assert refused in printed.err.removeprefix(str(path))


@pytest.fixture
def resolve(tmp_path, capsys):
    def run(text, *flags, encoding="utf-8"):
        path = tmp_path / "case.toml"
        path.write_bytes(text.encode(encoding))
        return main(["resolve", *flags, str(path)]), *capsys.readouterr()

    return run


def test_a_wrong_expectation_fails_only_under_check(resolve):
    wrong = WAREHOUSE.replace("health = 9", "health = 8")
    assert resolve(wrong)[0] == 0
    code, _, said = resolve(wrong, "--check")
    assert code == 1
    assert "Alice: expected health = 8, got 9" in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(resolve, encoding):
    text = WAREHOUSE.replace("Search the crates", "Search the café").replace("\n", "\r\n")
    code, printed, _ = resolve(text, "--check", encoding=encoding)
    assert code == 0
    assert "Bob: Search the café" in json.loads(printed)["rounds"][0]["narration"]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('"mothership"', '"chess"', "procedure"),
        ("speed = 35", "sped = 35", "Alice: Unknown key `sped`"),
        ("speed = 35, ", "", "Alice needs `speed`"),
        ("combat = 40", 'combat = "x"', "Alice"),
        ('"1d10"', '"2d"', "Alice: `damage`"),
        ('name = "Bob"', 'name = "Alice"', "Two actors are called Alice"),
        ("declare.Bob", "declare.Bib", "Bib"),
        ("other =", "odder =", "Bob: Unknown key `odder`"),
        ('attack = "Bob"', 'attack = "Bib"', "Hunter B"),
        ('take_cover = "light"', 'take_cover = "vast"', "Alice"),
        ('"Alice priority" = 72', '"Alice priority" = 100', "Alice priority"),
        ('"Alice damage" = 3', '"Alice damage" = 11', "Alice damage"),
        ('"Alice damage"', '"Alice dommage"', "Alice dommage"),
        ("[[rounds]]", "house_rules = { chase_tie = 1 }\n[[rounds]]", "chase_tie"),
        ("[[rounds]]", 'house_rules = { declarations = "loud" }\n[[rounds]]', "declarations"),
        ("[[rounds]]", "[[rounds]", "not valid TOML"),
        ("[[rounds]]", f"x = {'[' * 5000}", "nested too deeply"),
    ],
    ids=lambda text: text[:25],
)
def test_a_malformed_file_exits_2_and_names_the_cause(resolve, old, new, named):
    code, printed, said = resolve(WAREHOUSE.replace(old, new, 1))
    assert (code, printed) == (2, "")
    assert named in said


def test_resolving_needs_no_django():
    def resolves(path):
        return "refused" not in tomllib.loads(path.read_text(encoding="utf-8"))

    files = [str(next(filter(resolves, sorted(folder.glob("*.toml"))))) for folder in FOLDER.iterdir()]
    run = f"from config.cli import main; status = main(['resolve', '--check', *{files}])"
    program = f"import sys; {run}; sys.exit('Django was imported' if 'django' in sys.modules else status)"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert len([json.loads(line) for line in ran.stdout.splitlines()]) == len(files)


def test_a_file_copied_from_a_web_page_reads_the_same(resolve):
    copied = "```toml\n" + WAREHOUSE.replace(" = ", "\N{NO-BREAK SPACE}= ") + "```\n"
    assert resolve(copied, "--check")[0] == 0
