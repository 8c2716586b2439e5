import json
from io import BytesIO
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

import jsonschema
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from blackletter.rules.fantasy.npcs import Npc, Trait
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.outcome import Refusal, fact
from campaigns.archive.importing import import_campaign
from campaigns.archive.records import schema
from campaigns.journal.notes import Note
from campaigns.library.entries import shelve
from campaigns.library.shelves import shelves_of
from campaigns.models import Campaign
from campaigns.pipeline.running import changing
from characters.fantasy.sample import party as fantasy_party
from characters.lifedice.sample import party as lifedice_party
from tests.campaigns.test_journal import upload
from tests.factories import UserFactory
from tests.rules.fantasy.sheets import SheetFactory
from tests.tables import Group, Person

PARTIES = {"blackletter": fantasy_party, "life-dice": lifedice_party}
ANY_SCRIPT = st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1, max_size=40
)


def exported(person, what="campaign"):
    response = person.client.get(f"{person.url}export/{what}")
    assert response.status_code == 200
    with ZipFile(BytesIO(response.getvalue())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return SimpleUploadedFile("game.zip", data.getvalue())


def imported(files):
    user = UserFactory()
    return Person(import_campaign(user, zipped(files)).seats.get(user=user))


def lived_in(game, words="Ærøskøbing"):
    group = Group(game)
    first, second, *_ = party = PARTIES[game]()
    group.put(*party, owner=group.ann)
    note = group.put(Note(name=words, text=words))
    group.ann.do("figure.notes", figure=first, text=words, was=first.notes)
    group.gm.do("note.add_plate", note=note, image=upload((8, 8)), caption=words)
    group.gm.do("note.reveal", note=note)
    group.gm.do("session.start")
    group.undo()
    group.ann.do("figure.delete", figure=second)
    with changing(group.campaign.id) as play:
        for shelf in shelves_of(play.table.game).values():
            shelve(play, shelf.name, shelf.shipped()[0], secret=True)
    return group


@settings(max_examples=8, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(game=st.sampled_from(list(PARTIES)), words=ANY_SCRIPT)
def test_a_round_trip_loses_nothing(db, game, words):
    files = exported(lived_in(game, words).gm)
    assert exported(imported(files)) == files


def test_an_export_fits_its_schema_and_holds_no_link(either_game):
    group = lived_in(either_game.campaign.game)
    files, whole = exported(group.gm), schema()
    for name, record in [("things", "ThingRecord"), ("library", "LibraryRecord"), ("log", "LogRecord")]:
        validator = jsonschema.Draft202012Validator({"$ref": f"#/$defs/{record}", "$defs": whole["$defs"]})
        for line in files[f"{name}.jsonl"].splitlines():
            validator.validate(json.loads(line))
    for secret in (group.campaign.invite, group.campaign.key):
        assert secret.encode() not in b"".join(files.values())


def test_an_imported_log_is_searched_and_characters_are_the_gms(db):
    gm = imported(exported(lived_in("blackletter").gm))
    assert "Ærøskøbing" in gm.sees(f"show/chronicle?q={quote('ærøs')}")
    assert "Played by the GM" in gm.sees(f"?sheet={gm.seat.campaign.pieces.earliest('position').key}")


def test_a_gms_export_leaves_out_players_whispers(fantasy):
    with changing(fantasy.campaign.id, fantasy.ann.seat.id) as play:
        play.tell(fact("table.session_started", number=7).to(play.seat.audience))
    assert exported(fantasy.gm)["log.jsonl"] == b""


def test_a_player_takes_their_character_without_the_gms_secrets(fantasy):
    odo = fantasy.put(SheetFactory(name="오도"), owner=fantasy.ann)
    traits = (Trait(name="Loyal"), Trait(name="Spy", hidden=True))
    fantasy.put(Npc(name="Wat", employer=odo.id, traits=traits), owner=fantasy.ann)
    fantasy.ann.do("figure.portrait", figure=odo, image=upload((8, 8)))
    files = exported(fantasy.ann, f"character/{odo.id}")
    assert b"Spy" not in files["things.jsonl"]
    for person, what in [(fantasy.bob, f"character/{odo.id}"), (fantasy.ann, "campaign")]:
        assert person.client.get(f"{person.url}export/{what}").status_code == 404
    fantasy.bob.do("figure.import", file=zipped(files))
    twin, squire = fantasy.table.all(Sheet)[1], fantasy.table.all(Npc)[1]
    assert vars(twin) == vars(odo) | {"id": twin.id, "portrait": twin.portrait}
    assert (squire.employer, fantasy.table.owner(squire.id).name) == (twin.id, "Bob")
    assert fantasy.bob.client.get(f"{fantasy.bob.url}images/{twin.portrait}").status_code == 200


def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(db):
    files = exported(lived_in("blackletter").gm)
    user, campaigns = UserFactory(), Campaign.objects.count()
    things, log = files["things.jsonl"], files["log.jsonl"]
    for file, cause in [
        (SimpleUploadedFile("a.zip", zipped(files).read()[:-90]), "not a whole Blackletter export"),
        (zipped({"cat.txt": "miaow"}), "no manifest.json"),
        (zipped(files | {"manifest.json": '{"format": 99}'}), "newer Blackletter (format 99)"),
        (zipped(files | {"things.jsonl": b" " * (33 * 2**20)}), "unpacks to over 32 MB"),
        (zipped(files | {"things.jsonl": things[:-40]}), "things.jsonl line"),
        (zipped(files | {"things.jsonl": things + things}), "things.jsonl cannot be read"),
        (zipped(files | {"things.jsonl": things.replace(b'"name":"', b'"name":"\\u0000')}), "cannot be read"),
        (zipped(files | {"log.jsonl": log.replace(b'"title"', b'"x"')}), "line 1 is not a log entry"),
        (zipped(files | {"images/abc.webp": b"<svg/>"}), "images/abc.webp cannot be read"),
        (zipped({name: files[name] for name in files if name != "log.jsonl"}), "log.jsonl is missing"),
    ]:
        with pytest.raises(Refusal) as refusal:
            import_campaign(user, file)
        assert cause in refusal.value.reason
    assert Campaign.objects.count() == campaigns
