import pytest

from blackletter.rules.fantasy.npcs import Npc, Trait
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.traits import WhichTrait
from campaigns.models import Event
from campaigns.recent import Recent
from campaigns.state import loading
from tests.factories import SeatFactory
from tests.rules.fantasy.sheets import SheetFactory
from tests.tables import Person


def test_a_submission_that_arrives_twice_is_done_once(fantasy):
    sheet = fantasy.put(SheetFactory(), owner=fantasy.ann)
    for _ in range(2):
        fantasy.ann.do("fantasy.test", sheet=sheet, stat="STR", submission="samesamesame")
    assert Event.objects.count() == 1


def test_a_refused_submission_can_be_sent_again(fantasy):
    sheet = fantasy.put(SheetFactory(), owner=fantasy.ann)
    fantasy.ann.refused("fantasy.test", sheet=sheet, stat="LUCK", submission="samesamesame")
    fantasy.ann.do("fantasy.test", sheet=sheet, stat="STR", submission="samesamesame")
    assert Event.objects.count() == 1


def test_a_player_changes_only_their_own(fantasy):
    sheet = fantasy.put(SheetFactory(name="Odo"), owner=fantasy.ann)
    assert fantasy.bob.refused("figure.rename", figure=sheet, text="X", was="Odo")["code"] == "not_yours"
    fantasy.gm.do("figure.rename", figure=sheet, text="Odo the Bald", was="Odo")
    assert fantasy.now(sheet).name == "Odo the Bald"


def test_a_hidden_figure_is_refused_as_one_that_does_not_exist(fantasy):
    lurker = fantasy.put(SheetFactory(hidden=True))
    assert fantasy.ann.refused("figure.delete", figure=lurker) == fantasy.ann.refused(
        "figure.delete", figure="0"
    )


def test_outsiders_get_404(fantasy, client):
    outsider = Person(SeatFactory())
    assert outsider.client.get(fantasy.gm.url).status_code == 404
    assert client.get(fantasy.gm.url).status_code == 404
    assert fantasy.ann.post("session.start").status_code == 404


def test_a_long_name_is_refused_in_words(fantasy):
    sheet = fantasy.put(SheetFactory(name="Odo"), owner=fantasy.ann)
    answer = fantasy.ann.refused("figure.rename", figure=sheet, text="x" * 10_000, was="Odo")
    assert "80 characters at most" in answer["refusal"]
    assert fantasy.now(sheet).name == "Odo"


def test_another_process_reads_the_same_table(fantasy, monkeypatch):
    sheet = fantasy.put(SheetFactory(), owner=fantasy.ann)
    fantasy.ann.do("fantasy.test", sheet=sheet, stat="STR")
    fantasy.undo()
    from_memory = fantasy.ann.sees()
    monkeypatch.setattr(loading, "_tables", Recent(1))
    assert fantasy.ann.sees() == from_memory
    assert fantasy.table.all(Sheet) == [sheet]


def test_queries_do_not_grow_with_the_party(fantasy, django_assert_num_queries):
    for _ in range(3):
        fantasy.put(*SheetFactory.build_batch(4), owner=fantasy.ann)
        # After a change, a GM's page may also read the invite link.
        for person, queries in [(fantasy.ann, 1), (fantasy.gm, 2), (fantasy.gm, 1)]:
            assert person.client
            with django_assert_num_queries(queries, exact=False):
                person.sees()


def test_secrets_do_not_push_entries_out_of_a_players_log(fantasy):
    sheet, lurker = fantasy.put(SheetFactory(), owner=fantasy.ann), fantasy.put(SheetFactory(hidden=True))
    fantasy.ann.do("fantasy.test", sheet=sheet, stat="STR")
    before = fantasy.bob.sees()
    for _ in range(65):
        fantasy.gm.do("fantasy.test", sheet=lurker, stat="STR")
    assert fantasy.bob.sees() == before


@pytest.mark.parametrize("hidden", [False, True])
def test_a_question_is_awaited_only_by_those_who_can_see_what_it_holds_up(fantasy, hidden):
    foe = fantasy.put(Npc(name="Wyrm", hidden=hidden, traits=(Trait(name="Winged"), Trait(name="Scaled"))))
    fantasy.put(WhichTrait(asks=None, npc=foe.id, involves=(foe.id,)))
    assert ("Waiting for the GM" in fantasy.ann.sees()) != hidden


def test_a_page_that_this_process_never_drew_is_sent_whole_unless_its_socket_can_patch_it(fantasy):
    def steps(**more):
        headers = {"X-Page": "table", "X-Shown": "0" * 16, **more}
        answer = fantasy.ann.client.post(f"{fantasy.ann.url}do/talk", {"message": "Hail"}, headers=headers)
        return [step["id"] for step in answer.json()["steps"]]

    assert steps() == ["live"]
    assert steps(**{"X-Listening": "yes"}) == []
