from datetime import timedelta
from io import BytesIO

import PIL.Image
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaigns.bin import empty_bin
from campaigns.journal.images import clear_unused_images
from campaigns.journal.notes import Note
from campaigns.models import Image, Piece
from tests.rules.fantasy.sheets import SheetFactory


def upload(size=(3000, 2000), mode="RGB", form="JPEG", **options):
    data = BytesIO()
    PIL.Image.new(mode, size).save(data, form, **options)
    return SimpleUploadedFile("map", data.getvalue())


@pytest.fixture
def note(either_game):
    either_game.gm.do("note.new", name="The abbot's letter")
    return either_game.table.all(Note)[0]


def test_a_note_is_private_until_revealed(either_game, note):
    gm, ann = either_game.gm, either_game.ann
    gm.do("note.write", note=note, text="**Burn** <script>this</script> [x](javascript:y)", was="")
    assert "abbot" not in ann.sees(f"journal/?note={note.id}") + ann.sees("journal/?q=burn")
    gm.do("note.reveal", note=note)
    read = ann.sees(f"show/handout?note={note.id}")
    assert "<strong>Burn</strong> &lt;script&gt;" in read
    assert 'href="javascript' not in read
    assert ann.refused("note.write", note=note, text="Mine", was="")["code"] == "not_yours"
    either_game.undo()
    assert "abbot" not in ann.sees() + ann.sees("journal/")


def test_an_image_is_reencoded_and_served_only_with_its_note(either_game, note):
    gm, ann = either_game.gm, either_game.ann
    gm.do("note.add_plate", note=note, image=upload(comment=b"home address"))
    address = f"{gm.url}images/{either_game.now(note).plates[0].id}"
    assert ann.client.get(address).status_code == 404
    gm.do("note.reveal", note=note)
    served = ann.client.get(address).content
    assert PIL.Image.open(BytesIO(served)).size == (1800, 1200)
    assert b"home address" not in served


def test_what_is_not_a_fit_picture_is_refused(fantasy):
    sheet = fantasy.put(SheetFactory(), owner=fantasy.ann)
    for image, code in [
        (SimpleUploadedFile("a.png", b"<svg/>"), "not_an_image"),
        (SimpleUploadedFile("a.jpg", upload().read()[:900]), "not_an_image"),
        (upload((9000, 9000), "1", "PNG"), "image_too_large"),
    ]:
        assert fantasy.ann.refused("figure.portrait", figure=sheet, image=image)["code"] == code
    assert not Image.objects.exists()


def test_a_deleted_note_keeps_its_images_for_thirty_days(either_game, note):
    gm = either_game.gm
    gm.do("note.add_plate", note=note, image=upload((10, 10)))
    gm.do("note.delete", note=note)
    long_ago = timezone.now() - timedelta(days=31)
    Image.objects.update(created_at=long_ago)
    empty_bin(), clear_unused_images()
    assert "abbot" not in either_game.ann.sees("deleted/")
    gm.do("restore", thing=note)
    assert Image.objects.get().key == either_game.now(note).plates[0].id
    gm.do("note.delete", note=note)
    Piece.objects.update(deleted_at=long_ago)
    empty_bin(), clear_unused_images()
    assert not Image.objects.exists()


def test_the_notes_to_hand_at_the_table_are_those_that_the_seat_may_read(fantasy):
    fantasy.put(Note(name="The plot"), Note(name="The map", private=False))
    assert "The plot" in fantasy.gm.sees("show/notes")
    assert "The map" in fantasy.ann.sees("show/notes")
    assert "The plot" not in fantasy.ann.sees("show/notes")
