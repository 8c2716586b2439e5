"""Each action, sent as the page sends it. Every one redraws the page, so its log line is worded too."""

import re

import pytest

from blackletter.content import lifedice as content
from blackletter.rules.calendar import Calendar
from blackletter.rules.lifedice import lifeline
from blackletter.rules.lifedice.body import Part, Wound
from blackletter.rules.lifedice.card import Card, Heart, Mark, Quality, Today
from blackletter.rules.lifedice.dawn import Hardship, Waking
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.items import Item, ItemKind
from blackletter.rules.lifedice.spite import Grievance, Overflow
from characters.lifedice.belongings import ANYONE_ADDS, THE_GM_ADDS
from characters.lifedice.sample import party
from tests.rules.lifedice.cards import boxes, card, shown

NEEDS = ("stories", "slept", "greeted", "breakfast")


def dawn(group, *cards, **missed):
    had = {need: [each for each in cards if each not in missed.get(need, ())] for need in NEEDS}
    return group.gm.do("lifedice.dawn", day=group.table.one(Calendar).day, cards=cards, **had)


def test_one_click_makes_a_character_for_whoever_clicked(lifedice):
    lifedice.change_seat(lifedice.ann, real_dice=True)
    answer = lifedice.ann.do("lifedice.random")
    (made,) = lifedice.table.all(Card)
    assert (answer["redirect"], len(made.dice)) == (f"?sheet={made.id}", 3)
    assert lifedice.table.owner(made.id).name == "Ann"
    assert "arrives with one Heart" in lifedice.bob.sees()


def test_guided_creation_keeps_to_the_rules(lifedice):
    guide = lifedice.ann.sees("show/lifedice.create")

    def offered(kind, name):
        return re.findall(f'type="{kind}" name="{name}" value="(.*?)"', guide)

    good, bad = offered("checkbox", "qualities"), offered("radio", "qualities")
    form = {"name": "Ash", "scores": "354", "boast": "I will swim.", "weapon": offered("radio", "weapon")[0]}
    form["items"] = offered("checkbox", "items")[:2]
    assert lifedice.ann.refused("lifedice.create", **form, qualities=good[:3])["code"] == "bad_qualities"
    assert lifedice.ann.refused("lifedice.create", **form, qualities=["x"])["code"] == "invalid"
    lifedice.ann.do("lifedice.create", **form, qualities=[*good[:2], bad[0]])
    (made,) = lifedice.table.all(Card)
    assert (made.name, made.mind, made.current_boast.text) == ("Ash", 5, "I will swim.")


def test_dawn_wakes_the_party_in_one_step_and_asks_only_where_it_must(lifedice):
    wound = Wound(part=Part.HEAD, days_left=1)
    hungry = lifedice.put(card(today=Today(), wounds=(wound,), gold=3, purse_plan=2), owner=lifedice.ann)
    hoarder = lifedice.put(card(hearts=tuple(Heart(name="Rat") for _ in range(9))), owner=lifedice.bob)
    away = lifedice.put(card(absent=True))
    assert f"{away.name} sits this one out" in lifedice.gm.sees("show/lifedice.dawn")
    dawn(lifedice, hungry, hoarder, slept=[hungry])
    assert (lifedice.now(hungry).wounds, lifedice.now(hungry).purse.coins) == ((), 2)
    assert (lifedice.now(hoarder), lifedice.now(away)) == (hoarder, away)
    assert lifedice.gm.refused("lifedice.dawn", day=1, cards=[hungry])["code"] == "stale"

    (waking,) = lifedice.table.all(Waking)
    assert "is due 11 dice" in lifedice.bob.sees()
    assert lifedice.bob.refused("lifedice.seat", question=waking, soul=9, flesh=1)["code"] == "line_full"
    lifedice.bob.do("lifedice.seat", question=waking, soul=8, flesh=1)
    assert lifeline.on_line(lifedice.now(hoarder)) == lifeline.Counts(soul=8, flesh=1)

    starving, exhausted = lifedice.table.all(Hardship)
    lifedice.gm.do("lifedice.hardship", question=starving, suffers=True)
    lifedice.gm.do("lifedice.hardship", question=exhausted, suffers=False)
    assert [bool(held) for held in boxes(lifedice.now(hungry))] == [True, False, False, False]

    lifedice.bob.do("lifedice.eat", cards=[hoarder])
    lifedice.bob.do("lifedice.seat", question=lifedice.table.all(lifeline.Crowding)[0], soul=7, flesh=2)
    assert "pushing off" in lifedice.ann.sees()


def test_undo_puts_every_die_back_in_its_hole(lifedice):
    who = lifedice.put(party()[2], owner=lifedice.ann)
    moves = [
        lambda: lifedice.ann.do("lifedice.condition", card=who, condition="exhausted"),
        lambda: lifedice.ann.do("lifedice.condition", card=who, condition="exhausted"),
        lambda: lifedice.ann.do("lifedice.address", card=who, condition="exhausted"),
        lambda: lifedice.ann.do("lifedice.heart", card=who, name="A rat's"),
        lambda: dawn(lifedice, who),
    ]
    history = []
    for move in moves:
        history.append(lifedice.now(who))
        move()
    for before in reversed(history):
        lifedice.undo()
        assert lifedice.now(who) == before


def test_a_day_of_meals_boasts_addiction_and_gold(lifedice, dice):
    ann = lifedice.ann
    who, friend = lifedice.put(card(today=Today()), owner=ann), lifedice.put(card(), owner=lifedice.bob)
    assert ann.refused("lifedice.eat", cards=[who, friend])["code"] == "not_yours"
    ann.do("lifedice.eat_cold", cards=[who])
    ann.do("lifedice.eat", cards=[who], feast=True)
    ann.do("lifedice.end_boast", card=who, kept=True)
    ann.do("lifedice.boast", card=who, text="I will eat again.")
    ann.do("lifedice.stories", cards=[who])
    ann.do("lifedice.addiction", card=who, name="gin")
    ann.do("lifedice.earn", card=who, amount=10)
    ann.do("lifedice.gold", card=who, by=-1)
    ann.do("lifedice.pay", card=who, amount=4, other=friend)
    ann.do("lifedice.plan_purse", card=who, coins=3)
    dawn(lifedice, who, friend)
    dawn(lifedice, who, friend)
    now = lifedice.now(who)
    assert (len(now.pool(Pool.MIND)), len(now.needs), now.purse.coins, now.gold) == (2, 1, 3, 2)
    ann.do("lifedice.feed", card=who, addiction=now.addictions[0])
    ann.do("lifedice.kick", card=who, addiction=now.addictions[0])
    ann.do("lifedice.take_purse", card=who)
    ann.do("lifedice.end_boast", card=who, kept=False)
    dice(6, 1, 1)
    lifedice.gm.do("lifedice.end_mission", cards=[who])
    now = lifedice.now(who)
    assert (len(now.pool(Pool.MIND)), now.needs, now.gold, now.flesh) == (1, (), 5, 6)
    assert "rises to Flesh 6" in lifedice.bob.sees()


def test_spite_comes_from_insults_and_qualities_and_overflows(lifedice):
    who = lifedice.put(card(spite=4, qualities=(Quality(name="Petty", negative=True),)), owner=lifedice.ann)
    lifedice.ann.do("lifedice.insult", card=who, words="He called me adequate")
    assert lifedice.ann.refused("lifedice.insult", card=who)["code"] == "already_asked"
    assert lifedice.now(who) == who
    lifedice.gm.do("lifedice.hear", question=lifedice.table.all(Grievance)[0], upheld=True)
    lifedice.ann.do("lifedice.draw", card=who)
    lifedice.gm.do("lifedice.insult", card=who)
    first, second = lifedice.table.all(Overflow)
    lifedice.ann.do("lifedice.overflow", question=first, condition="sick")
    lifedice.ann.do("lifedice.overflow", question=second)
    assert (len(lifedice.now(who).liver), boxes(lifedice.now(who))) == (5, ["", "", "spite", ""])


def test_conditions_explode_and_the_gms_die_is_exorcised(lifedice):
    who = lifedice.put(card("S1 M2 F3"), owner=lifedice.ann)
    lifedice.gm.do("lifedice.possess", card=who, condition="sick")
    for _ in range(3):
        lifedice.ann.do("lifedice.condition", card=who, condition="sick")
    assert boxes(lifedice.now(who)) == ["", "", "gm marker", "F3 M2"]
    assert "explodes" in lifedice.bob.sees()
    lifedice.ann.do("lifedice.address", card=who, condition="isolated")
    lifedice.ann.do("lifedice.address", card=who, condition="sick")
    lifedice.gm.do("lifedice.exorcise", card=who, condition="sick")
    assert lifedice.now(who) == who


def test_hearts_love_qualities_and_grafts(lifedice):
    who, known = lifedice.put(card(), owner=lifedice.ann), content.qualities()[0]
    lifedice.gm.do("lifedice.love", card=who, whom="Maud", quality=known.name.upper())
    lifedice.ann.do("lifedice.heart", card=who, name="A wolf's")
    lifedice.ann.do("lifedice.lose_heart", card=who, heart=who.hearts[0])
    lifedice.ann.do("lifedice.own_heart", card=who)
    lifedice.ann.do("lifedice.quality", card=who, quality="Howls", negative=True, source="the wolf")
    lifedice.gm.do("lifedice.graft", card=who, name="Goat's liver", room=1, drawback="Bleats")
    lifedice.gm.do("lifedice.known_graft", card=who, name=content.grafts()[0].name)
    lifedice.gm.do("lifedice.cut_out", card=who, graft=lifedice.now(who).grafts[1])
    now = lifedice.now(who)
    assert (len(now.pool(Pool.SOUL)), now.liver_size, bool(now.love)) == (3, 6, True)
    assert [(quality.text, quality.negative) for quality in now.qualities] == [
        (known.text, False),
        ("", True),
    ]


def test_a_mark_waits_to_be_written_and_its_words_outlast_undo(lifedice):
    mark = Mark(pool=Pool.MIND)
    who = lifedice.put(card(marks=(mark,)), owner=lifedice.ann)
    assert ["A Memory to write" in person.sees() for person in (lifedice.ann, lifedice.bob)] == [True, False]
    lifedice.ann.do("lifedice.vendetta", card=who, against="The miller")
    lifedice.ann.do("lifedice.write_mark", card=who, mark=mark, text="The smell of flour", was="")
    assert "A Memory to write" not in lifedice.ann.sees()
    lifedice.undo()
    assert (lifedice.now(who).vendettas, lifedice.now(who).marks[0].text) == ((), "The smell of flour")
    lifedice.ann.do("lifedice.mark", card=who, pool="flesh", text="A notch")
    lifedice.ann.do("lifedice.rub_out", card=who, entry=mark)
    assert [each.text for each in lifedice.now(who).marks] == ["A notch"]


def test_items_are_added_rewritten_broken_reforged_given_and_discarded(lifedice):
    ann = lifedice.ann
    who, friend = lifedice.put(card(), owner=ann), lifedice.put(card(), owner=lifedice.bob)
    entry = re.search(r'entry(?:=|" value=")([^"&]+)', ann.sees("show/pick?shelf=items&q=tinderbox"))[1]
    ann.do("lifedice.add_item", card=who, entry=entry)
    ann.do("lifedice.make_item", card=who, name="Spoon", kind="weapon", craft="fine")
    tinderbox, spoon = lifedice.now(who).items
    ann.do("lifedice.item_name", card=who, item=spoon, text="Old Regret", was="Spoon")
    ann.do("lifedice.item_text", card=who, item=spoon, text="Bent.", was="")
    lifedice.gm.do("lifedice.set_item", card=who, item=spoon, wear=3, craft="fine", broken=True)
    assert "3 scratches" in ann.sees()
    ann.do("lifedice.mend", card=who, item=spoon)
    ann.do("lifedice.ready", card=who, item=spoon, ready=False)
    ann.do("lifedice.ready", card=who, item=spoon, ready=True)
    ann.do("lifedice.give", card=who, item=spoon, other=friend)
    ann.do("lifedice.discard", card=who, item=tinderbox)
    gift = lifedice.now(friend).weapon
    assert (lifedice.now(who).items, gift.name, gift.text, gift.scratches) == ((), "Old Regret", "Bent.", 0)


def test_the_card_says_when_wounds_make_an_item_useless(lifedice):
    arms = (Wound(part=Part.LEFT_ARM), Wound(part=Part.RIGHT_ARM))
    lifedice.put(card(wounds=arms, items=(Item(name="Axe", kind=ItemKind.WEAPON),)), owner=lifedice.ann)
    assert "No arm fit to wield it" in lifedice.ann.sees()


def test_the_gm_overrules_the_card_and_the_log_says_so(lifedice, dice):
    gm, who = lifedice.gm, lifedice.put(card("S1", lost=("an ear",)), owner=lifedice.ann)
    gm.do("lifedice.restore_sense", card=who, sense="an ear")
    assert lifedice.now(who).lost == ()
    gm.do("lifedice.set_number", card=who, number="soul", value=6)
    assert gm.refused("lifedice.set_number", card=who, number="soul", value=7)["code"] == "out_of_range"
    gm.do("lifedice.set_face", card=who, die=who.dice[0], face=4)
    gm.do("lifedice.remove_piece", card=who, piece=who.dice[0])
    dice(2)
    gm.do("lifedice.add_die", card=who, pool="mind")
    gm.do("lifedice.add_spite", card=who)
    gm.do("lifedice.set_wound", card=who, part="torso", severity="savaged")
    now = lifedice.now(who)
    assert (now.soul, shown(now.dice), len(now.liver), now.wounds[0].days_left) == (6, "M2", 1, 14)
    assert all(words in lifedice.bob.sees() for words in ("Soul from 3 to 6", "no longer Defeated"))
    gm.do("lifedice.set_dead", card=who, dead=True)
    assert "outlive the bishop" in lifedice.bob.sees("graveyard/")
    assert lifedice.ann.refused("lifedice.eat", cards=[who])["code"] == "dead"


def test_what_is_the_gms_is_closed_to_players(lifedice):
    ann, who = lifedice.ann, lifedice.put(card(), owner=lifedice.ann)
    names = "dawn call love possess exorcise graft cut_out end_mission set_number set_face add_die add_spite"
    assert {ann.post(f"lifedice.{name}", card=who).status_code for name in names.split()} == {404}
    pages = ("dawn?", "call?", "adjust?", "add?what=love&")
    assert {ann.client.get(f"{ann.url}show/lifedice.{page}card={who.id}").status_code for page in pages} == {
        404
    }


@pytest.mark.parametrize("place", range(4))
def test_each_sample_character_is_legal_and_all_their_forms_open(lifedice, place):
    who = lifedice.put(party()[place], owner=lifedice.ann)
    assert all(len(who.pool(pool)) <= lifeline.due(who, pool) for pool in Pool)
    forms = [f"add?what={what}" for what in ANYONE_ADDS + THE_GM_ADDS]
    for form in ("adjust?", "call?", *forms, *(f"item?item={item.id}" for item in who.items)):
        assert "do/lifedice." in lifedice.gm.sees(f"show/lifedice.{form}&card={who.id}")
    onlooker = lifedice.bob.sees(f"?sheet={who.id}")
    assert who.items[0].name.replace("'", "&#39;") in onlooker
    assert f"card={who.id}" not in onlooker


def test_a_mark_that_is_told_is_heard_by_the_table_once(lifedice):
    mark = Mark(pool=Pool.FLESH)
    who = lifedice.put(card(marks=(mark,)), owner=lifedice.ann)
    lifedice.ann.do("lifedice.tell_mark", card=who, mark=mark, text="A goose did it")
    assert "bears a new Scar: <i>A goose did it" in lifedice.bob.sees()
    assert lifedice.ann.refused("lifedice.tell_mark", card=who, mark=mark, text="No")["code"] == "written"


def test_loving_someone_at_the_table_copies_one_of_their_qualities_once(lifedice):
    who = lifedice.put(card(), owner=lifedice.ann)
    maud = lifedice.put(card(name="Maud", qualities=(Quality(name="Sings"),)), owner=lifedice.bob)
    assert lifedice.gm.refused("lifedice.fall_for", card=who, beloved=who)["code"] == "self"
    for _ in range(2):
        lifedice.gm.do("lifedice.fall_for", card=who, beloved=maud)
        assert lifedice.now(who).love
        lifedice.gm.do("lifedice.remove_piece", card=who, piece=lifedice.now(who).love)
    now = lifedice.now(who)
    assert [(quality.name, quality.source) for quality in now.qualities] == [("Sings", "Maud")]
    assert (len(now.pool(Pool.SOUL)), lifedice.now(maud)) == (2, maud)


def test_nobody_starts_with_rare_gear(lifedice):
    offered = lifedice.ann.sees("show/lifedice.create")
    assert [item.name for item in content.items() if f'value="{item.id}"' not in offered] == [
        "Sword Meant for Your Brother",
        "Most of a Knight",
    ]
