"""`--soak` runs only the tests marked `soak`, in their long form."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run the tests marked `soak`, at full length")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--soak"):
        items[:] = [item for item in items if item.get_closest_marker("soak")]


@pytest.fixture(scope="session")
def soak(pytestconfig):
    """For choosing a length: `rounds = 20 if soak else 1`."""
    return pytestconfig.getoption("--soak")
