import json
import os
import threading
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection

from blackletter.accounts.models import Session, User
from blackletter.server import backups, schema
from blackletter.server.caretaker import DAY, Caretaker, upgrade
from blackletter.server.problems import Problem
from campaigns.models import Campaign
from tests.factories import SeatFactory, UserFactory

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(tmp_path):
    SeatFactory(name="tab\there\nline \\N 🎲 שלום", user__username="Mabel")
    backups.back_up(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.fixture
def folder(tmp_path, postgres):
    return SimpleNamespace(postgres=postgres, backups=tmp_path / "backups")


def everything():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


def rewrite(file, change):
    with ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members[backups.MANIFEST])
    change(members, manifest)
    with ZipFile(file, "w") as archive:
        for name, content in (members | {backups.MANIFEST: json.dumps(manifest)}).items():
            archive.writestr(name, content)


def test_a_round_trip_loses_nothing(fantasy, file):
    fantasy.gm.do("session.start")
    backups.back_up(file)
    before = everything()
    assert {model._meta.db_table for model in before} <= {
        *backups.read_manifest(file).tables,
        *backups.LEFT_OUT,
    }
    assert file.stat().st_mode & 0o077 == 0
    Campaign.objects.all().delete()
    UserFactory(username="Latecomer")

    backups.restore(file)
    assert everything() == before
    fantasy.gm.do("session.end")  # still signed in, and new rows get new ids
    assert "Session 1 ends" in fantasy.ann.sees()


def test_a_backup_is_of_one_instant(file, monkeypatch):
    def join():
        SeatFactory()
        connection.close()

    def copy_while_people_join(*arguments, copy=backups._copy):
        (thread := threading.Thread(target=join)).start()
        thread.join()
        return copy(*arguments)

    monkeypatch.setattr(backups, "_copy", copy_while_people_join)
    backups.back_up(file)
    with ZipFile(file) as archive:
        assert archive.read("accounts_user.tsv").count(b"\n") == 1
        assert archive.read("campaigns_seat.tsv").count(b"\n") == 1
    assert User.objects.count() > 1


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda members, manifest: members.update({"accounts_user.tsv": b""}), "nothing was changed"),
        (lambda members, manifest: manifest["migrations"].append(["campaigns", "9999_later"]), "newer"),
        (lambda members, manifest: manifest.update(format=2), "does not know"),
    ],
)
def test_a_bad_backup_changes_nothing(file, damage, reason):
    rewrite(file, damage)
    UserFactory()
    before = everything()
    with pytest.raises(Problem, match=reason):
        backups.restore(file)
    assert everything() == before


def test_a_file_cut_short_is_named_as_damaged(file):
    file.write_bytes(file.read_bytes()[:-200])
    with pytest.raises(Problem, match="damaged"):
        backups.restore(file)


def test_an_old_database_is_backed_up_before_its_upgrade_and_that_backup_restores(folder):
    latest = schema.applied()
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE {', '.join(schema.tables())} CASCADE")
    schema.migrate([("accounts", "0001_initial")])
    UserFactory(username="Mabel")

    upgrade(folder)
    upgrade(folder)
    (saved,) = folder.backups.iterdir()
    assert backups.read_manifest(saved).migrations == [("accounts", "0001_initial")]
    User.objects.all().delete()
    backups.restore(saved)
    assert (schema.applied(), User.objects.get().username, Session.objects.count()) == (latest, "Mabel", 0)


def test_a_backup_is_made_daily_and_a_week_of_them_kept(file, folder):
    folder.backups.mkdir()
    for day in range(1, 9):
        (old := folder.backups / f"daily-2020-01-0{day}-120000.zip").touch()
        os.utime(old, (day * DAY, day * DAY))
    (mine := folder.backups / "daily-mine.zip").touch()

    Caretaker(folder).do_rounds()
    *older, newest = backups.automatic(folder.backups, "daily")
    assert [path.name[14:16] for path in older] == ["03", "04", "05", "06", "07", "08"]
    assert mine.exists()
    written = newest.stat().st_mtime_ns
    Caretaker(folder).do_rounds()
    assert backups.automatic(folder.backups, "daily")[-1].stat().st_mtime_ns == written
