import subprocess
import sys

import pytest

from tests.processes import ROOT, environment


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_what_is_past_a_limit_is_refused_under_caps_on_memory_and_time():
    program = [sys.executable, "-m", "tests.promises.bombs"]
    result = subprocess.run(program, cwd=ROOT, env=environment(), capture_output=True, text=True)

    assert result.returncode == 0, result.stdout + result.stderr
    answers = result.stdout.splitlines()
    assert len(answers) > 20
    assert [answer for answer in answers if ": refused: " not in answer] == []


def test_a_request_past_its_limit_is_refused_unread(fantasy):
    for kind, megabytes in (
        ("application/x-www-form-urlencoded", 3),
        ("multipart/form-data; boundary=b", 65),
    ):
        address, length = f"{fantasy.ann.url}do/talk", str(megabytes * 2**20)
        assert (
            fantasy.ann.client.generic("POST", address, "a", kind, CONTENT_LENGTH=length).status_code == 413
        )
