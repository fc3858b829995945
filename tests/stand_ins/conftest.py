from tests.table.conftest import fight  # noqa: F401 (a fixture)
