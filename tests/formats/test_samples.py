"""What each format of export and backup held still opens, whole."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from blackletter.rules.things import Figure
from blackletter.server import backups
from campaigns.games import GAMES
from campaigns.models import Seat, Standing
from campaigns.state.kinds import FORMAT, kind_of
from campaigns.state.loading import load
from tests.audit.tours import menu_of
from tests.campaigns.test_archive import exported, imported, zipped
from tests.tables import Group, Person

pytestmark = pytest.mark.parametrize("version", range(1, FORMAT + 1))
SAMPLES = Path(__file__).parent


def sample(version, name):
    with ZipFile(SAMPLES / str(version) / f"{name}.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def records(lines):
    return [json.loads(line) for line in lines.splitlines()]


def within(now, then):
    """`now`, less the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: within(now[name], then[name]) for name in now if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(within, now, then))
    return now


def assert_holds_the_sample(gm, files):
    again = exported(gm)
    for name, content in files.items():
        if name.endswith(".jsonl"):
            assert within(records(again[name]), records(content)) == records(content)
        elif name != "manifest.json":
            assert again[name] == content
    table = load(gm.seat.campaign_id)
    for address in (*menu_of(table, gm), *(f"?sheet={figure.id}" for figure in table.all(Figure))):
        assert gm.sees(address)


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_opens(db, version, game):
    files = sample(version, f"{game}.campaign")
    assert_holds_the_sample(imported(files), files)


@pytest.mark.parametrize("game", GAMES)
def test_a_character_opens(db, version, game):
    files, group = sample(version, f"{game}.character"), Group(game)
    group.ann.do("figure.import", file=zipped(files))
    then = records(files["things.jsonl"])[0]["document"]
    hero = group.table.all(Figure)[0]
    now = within(kind_of(type(hero)).dump(hero), then)
    assert {name for name in then if now[name] != then[name]} <= {"id", "portrait", "items"}  # new ids
    assert [item.name for item in hero.items] == [item["name"] for item in then["items"]]
    assert group.ann.client.get(f"{group.ann.url}images/{hero.portrait}").status_code == 200


def test_a_backup_is_restored_and_played_on(transactional_db, version):
    backups.restore(SAMPLES / str(version) / "backup.zip")
    for game in GAMES:
        gm = Person(Seat.objects.get(campaign__game=game, gm=True))
        assert_holds_the_sample(gm, sample(version, f"{game}.campaign"))
        last = [entry for entry in load(gm.seat.campaign_id).recent if entry.standing == Standing.DONE][-1]
        gm.do("undo", entry=last.key)
