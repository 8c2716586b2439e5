"""A throwaway PostgreSQL for each test process, started only if a test asks for the database."""

import pytest
from django.conf import settings
from django.db import connection

from blackletter.server.postgres import Postgres


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    cluster = Postgres(tmp_path_factory.mktemp("database") / "postgres", durable=False)
    cluster.start()
    yield cluster
    cluster.stop()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres):
    database = settings.DATABASES["default"]
    database.update(HOST=str(postgres.sockets), PORT="", USER="blackletter", PASSWORD="", NAME="postgres")
    database["OPTIONS"] = {"pool": database["OPTIONS"]["pool"]}


@pytest.fixture(scope="session")
def django_db_keepdb():
    return True  # it goes with its cluster


@pytest.fixture(scope="session")
def database_url(postgres, django_db_setup):
    """The test database, for other processes."""
    return postgres.url.replace("/postgres?", f"/{connection.settings_dict['NAME']}?")
