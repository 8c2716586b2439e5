import socket

import psutil
import pytest

from blackletter.server.postgres import Postgres
from blackletter.server.problems import Problem
from tests.processes import command, free_port


def one_line(done):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in one_line(command("--port", port, "--data", tmp_path))
    assert not list(tmp_path.iterdir())


def test_an_unreachable_database_gets_one_line_without_its_password(tmp_path):
    url = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/game"
    line = one_line(command("--port", free_port(), "--data", tmp_path, DATABASE_URL=url))
    assert "Cannot reach the database" in line
    assert "hunter2" not in line


def test_a_backup_of_the_wrong_folder_is_refused(tmp_path):
    line = one_line(command("backup", tmp_path / "out.zip", "--data", tmp_path / "typo"))
    assert "no Blackletter database" in line
    assert not list(tmp_path.iterdir())


def test_another_major_version_is_left_untouched(tmp_path):
    (tmp_path / "PG_VERSION").write_text("16\n")
    with pytest.raises(Problem, match=r"made by PostgreSQL 16.*blackletter backup"):
        Postgres(tmp_path).start()
    assert [path.name for path in tmp_path.iterdir()] == ["PG_VERSION"]


def test_the_embedded_database_is_private(postgres):
    assert (postgres.folder / "postmaster.pid").read_text().splitlines()[5] == ""  # no network address
    assert postgres.sockets.stat().st_mode & 0o077 == 0


def test_a_stranger_with_the_old_pid_is_not_taken_for_the_database(tmp_path):
    (tmp_path / "postmaster.pid").write_text(f"{psutil.Process().pid}\n")
    assert Postgres(tmp_path).process() is None
