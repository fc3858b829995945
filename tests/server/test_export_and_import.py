"""`facedown export` and `facedown import`, run as a Warden runs them."""

from tests.exports.archive.kit import SAMPLES
from tests.server.running import facedown


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_export_then_import_into_an_empty_folder_then_export_gives_the_same_bytes(tmp_path):
    cut = tmp_path / "cut.json"
    cut.write_bytes(SAMPLES[0].read_bytes()[:500])
    first = facedown(
        "import", cut, tmp_path / "none.json", *SAMPLES, SAMPLES[0], "--data-dir", tmp_path / "a"
    )
    assert (first.returncode, first.stdout.count("Restored"), first.stdout.count("already here")) == (
        2,
        len(SAMPLES),
        1,
    )
    assert "cut.json: This file is cut short" in first.stderr
    assert "none.json: cannot be read" in first.stderr

    facedown("export", tmp_path / "from-a", "--data-dir", tmp_path / "a")
    assert facedown("import", *(tmp_path / "from-a").iterdir(), "--data-dir", tmp_path / "b").returncode == 0
    facedown("export", tmp_path / "from-b", "--data-dir", tmp_path / "b")
    assert len(contents(tmp_path / "from-a")) == len(SAMPLES)
    assert contents(tmp_path / "from-a") == contents(tmp_path / "from-b")
