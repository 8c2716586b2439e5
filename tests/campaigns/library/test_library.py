import re
from html import unescape
from html.parser import HTMLParser

import pytest

from blackletter.rules.fantasy.items import Item
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.outcome import Refusal
from blackletter.rules.plans import Plan
from campaigns.library.entries import copy_of, kept, look_up, search, shipped
from campaigns.library.shelves import shelves_of
from campaigns.pipeline.running import changing
from tests.factories import CampaignFactory, SeatFactory


class FormFields(HTMLParser):
    """What a browser would send for a form that nobody touched."""

    def __init__(self, html):
        super().__init__()
        self.values, self.name = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.values[given["name"]] = given["value"]
        elif tag in ("select", "textarea"):
            self.name = given["name"]
        elif tag == "option" and (self.name not in self.values or "selected" in given):
            self.values[self.name] = given["value"]

    def handle_data(self, data):
        if self.lasttag == "textarea":
            self.values.setdefault(self.name, data)


def add(group, shelf="items", **fields):
    group.gm.do("library.add", shelf=shelf, **fields)
    return f"{shelf}:{kept(group.campaign.id).latest('id').key}"


def thing(group, key):
    return look_up(group.table, key, gm=True).thing


def copied(group, person, thing_type, key):
    with changing(group.campaign.id, person.seat.id) as play:
        return copy_of(play, thing_type, key)


def test_a_copy_through_the_form_loses_nothing(either_game):
    for name, shelf in shelves_of(either_game.table.game).items():
        assert shelf.title in either_game.gm.sees(f"library/?shelf={name}")
        for entry in sorted(shipped(shelf).values(), key=lambda each: len(repr(each.thing)))[-2:]:
            form = FormFields(either_game.gm.sees(f"show/entry?entry={entry.key}")).values
            key = add(either_game, name, like=entry.key, **form)
            assert shelf.dump(thing(either_game, key)) | {"id": entry.thing.id} == shelf.dump(entry.thing)


def test_an_entry_can_be_read_with_every_passage_in_it(either_game):
    for shelf in shelves_of(either_game.table.game).values():
        entry = max(shipped(shelf).values(), key=lambda each: len(repr(each.thing)))
        page = unescape(either_game.gm.sees(f"show/read?entry={entry.key}"))
        members = [
            each for value in shelf.dump(entry.thing).values() if type(value) is list for each in value
        ]
        texts = [each["text"] for each in members if isinstance(each, dict)]
        assert [text for text in (entry.blurb.gist, entry.blurb.text, *texts) if text not in page] == []


def test_a_prepared_encounter_shows_its_foes_as_the_library_now_has_them(fantasy):
    hag = add(fantasy, "monsters", name="Hag", max_wounds=17)
    plan = fantasy.put(Plan(name="The fen"))
    for entry in (hag, "monsters:bandit"):
        fantasy.gm.do("plan.add", plan=plan, entry=entry)
    assert re.findall(r"\d+ Wounds", fantasy.gm.sees("encounters/")) == ["17 Wounds", "3 Wounds"]
    fantasy.gm.do("library.delete", entry=hag)
    assert "No longer in the library" in fantasy.gm.sees("encounters/")


def test_search_ignores_case_and_accents_and_puts_names_first(fantasy):
    add(fantasy, name="A jar", text="It holds crème.")
    add(fantasy, name="Crème de guêpe")
    entries, total = search(fantasy.table, shelves_of(fantasy.table.game)["items"], "CREME", gm=False)
    assert ([entry.blurb.name for entry in entries], total) == (["Crème de guêpe", "A jar"], 2)


def test_players_neither_find_nor_copy_what_is_the_gms(fantasy):
    secret, monster = add(fantasy, name="Marker", secret=1), add(fantasy, "monsters", name="Marker")
    assert "Marker" in fantasy.gm.sees("show/pick?shelf=items&q=marker")
    assert "Marker" not in fantasy.ann.sees("show/pick?shelf=items&q=marker")
    assert "Intelligent" not in fantasy.ann.sees("show/pick?shelf=items&q=intelligent")
    for path in (
        "show/pick?shelf=monsters",
        "show/pick?shelf=tables",
        "library/",
        f"show/entry?entry={secret}",
        f"show/read?entry={secret}",
    ):
        assert fantasy.ann.client.get(fantasy.ann.url + path).status_code == 404
    for thing_type, key in ((Item, secret), (Npc, monster)):
        with pytest.raises(Refusal):
            copied(fantasy, fantasy.ann, thing_type, key)
    fantasy.gm.do("library.keep_secret", entry=secret, secret=0)
    assert copied(fantasy, fantasy.ann, Item, secret).name == "Marker"


def test_each_copy_is_fresh_and_of_the_type_asked_for(fantasy):
    key = add(fantasy, name="Awl")
    assert copied(fantasy, fantasy.gm, Item, key).id != copied(fantasy, fantasy.gm, Item, key).id
    with pytest.raises(Refusal):
        copied(fantasy, fantasy.gm, Npc, key)


def test_a_change_from_a_stale_form_is_refused(fantasy):
    key = add(fantasy, name="Awl")
    was = re.search(r"was=(\w+)", fantasy.gm.sees(f"show/entry?entry={key}"))[1]
    assert "Price in silver" in fantasy.gm.refused("library.change", entry=key, was=was, price=-1)["refusal"]
    fantasy.gm.do("library.change", entry=key, was=was, price=3)
    assert fantasy.gm.refused("library.change", entry=key, was=was, price=4)["code"] == "conflict"
    assert thing(fantasy, key).price == 3


def test_entries_deleted_together_are_restored_together(lifedice):
    for name in ("Zed one", "Zed two", "Other"):
        add(lifedice, name=name)
    lifedice.gm.do("library.delete_found", shelf="items", q="zed")
    assert kept(lifedice.campaign.id).count() == 1
    assert "Zed" not in lifedice.ann.sees("deleted/")
    lifedice.gm.do("library.restore", key=re.search(r"restore\?key=(\w+)", lifedice.gm.sees("deleted/"))[1])
    assert kept(lifedice.campaign.id).count() == 3


def test_a_table_rolls_into_the_log_privately_or_not(lifedice, dice):
    key = add(lifedice, "tables", name="Omens", results="1-3. Crows\n4 Comet")
    dice(2, 4)
    lifedice.gm.do("library.roll", entry=key)
    lifedice.gm.do("library.roll", entry=key, secret=1)
    assert "Crows" in lifedice.ann.sees()
    assert "Comet" not in lifedice.ann.sees()
    assert "Comet" in lifedice.gm.sees()


def test_a_table_must_answer_every_roll(fantasy):
    answer = fantasy.gm.refused("library.add", shelf="tables", name="Omens", dice="d6", results="1-4 Crows")
    assert "No row has 5–6" in answer["refusal"]


def test_a_library_is_copied_once_and_only_to_the_gms_own(fantasy, django_capture_on_commit_callbacks):
    add(fantasy, name="Awl", secret=1)
    add(fantasy, "tables", name="Omens", results="Crows\nComet")
    same, other, joined = (CampaignFactory(game=game) for game in ("blackletter", "life-dice", "blackletter"))
    for campaign in (same, other, joined):
        SeatFactory(campaign=campaign, user=fantasy.gm.seat.user, gm=campaign is not joined)
    assert joined.key not in fantasy.gm.sees("show/library-copy")
    assert fantasy.gm.refused("library.copy", campaign=joined.key)["code"] == "gone"
    for campaign in (same, same, other):
        with django_capture_on_commit_callbacks(execute=True):
            fantasy.gm.do("library.copy", campaign=campaign.key)
    assert sorted(kept(same.id).values_list("sort_name", "secret")) == [("awl", True), ("omens", False)]
    assert [row.shelf for row in kept(other.id)] == ["tables"]


def test_a_trait_has_an_attack_only_if_that_is_given_a_name(fantasy):
    fields = {"0.id": "", "0.name": "Fiery", "0.attack.name": "Breath", "0.attack.enhanced": "true"}
    fields |= {"1.id": "", "1.name": "Winged", "1.attack.name": "", "1.attack.size": "normal"}
    key = add(fantasy, "monsters", name="Wyrm", **{f"traits.{name}": text for name, text in fields.items()})
    fiery, winged = thing(fantasy, key).traits
    assert (fiery.attack.name, fiery.attack.enhanced, winged.attack) == ("Breath", True, None)
