import json
import subprocess
import sys

import pytest

from blackletter.cli import main


def test_roll_prints_the_total_last(capsys):
    assert main(["roll", "2d6kh1+1", "--faces", "2,5"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Read as: 2d6 (keep the highest) + 1",
        "Rolled:  [~2~, 5] + 1",
        "6",
    ]


@pytest.mark.parametrize(
    ("expression", "faces", "why"),
    [
        ("2d6-", "2,5", "stops short"),
        ("2d6", "2", "No faces are left"),
        ("2d6", "2,5,1", "no die for"),
        ("2d6", "2,7", "cannot show 7"),
        ("2d6", "two", "whole numbers"),
    ],
)
def test_roll_refuses_with_a_reason(capsys, expression, faces, why):
    assert main(["roll", expression, "--faces", faces]) == 1
    assert why in capsys.readouterr().err


def test_preview_prints_json_without_django():
    script = "import sys, blackletter.cli as c; c.main(['preview', '-']); assert 'django' not in sys.modules"
    done = subprocess.run([sys.executable, "-c", script], input=b"Rat: 2 HP", capture_output=True, check=True)
    assert json.loads(done.stdout)["rows"] == [{"name": "Rat", "wounds": 2, "armour": None, "traits": []}]


def test_preview_names_a_missing_file(capsys, tmp_path):
    assert main(["preview", str(tmp_path / "gone.csv")]) == 1
    assert "gone.csv cannot be read" in capsys.readouterr().err
