"""The sheet in play: Tests, numbers, skills and gear."""

import pytest

from blackletter.rules.fantasy.gear import Stash
from blackletter.rules.fantasy.items import Kind
from blackletter.rules.fantasy.sheet import Learning, Mark, Skill, Want
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.things import Question
from tests.rules.fantasy.sheets import ItemFactory, someone


@pytest.fixture
def maud(fantasy):
    sheet = someone(ItemFactory(axe=True), name="Maud", STR=2, silver=20, xp=3)
    return fantasy.put(sheet, owner=fantasy.ann)


@pytest.fixture
def osric(fantasy):
    return fantasy.put(someone(name="Osric"), owner=fantasy.bob)


def test_a_test_shows_its_dice_to_the_table(fantasy, dice, maud):
    dice(14, 2, 3)
    fantasy.ann.do("fantasy.test", sheet=maud, stat="STR")
    assert "= 17" in fantasy.bob.sees()


def test_a_secret_test_reaches_only_the_gm_and_whoever_rolled(fantasy, dice, maud):
    dice(14, 2, 3)
    fantasy.ann.do("fantasy.test", sheet=maud, stat="STR", secret="on")
    assert ["= 17" in seat.sees() for seat in (fantasy.gm, fantasy.ann, fantasy.bob)] == [True, True, False]


def test_others_can_read_a_sheet_but_not_touch_it(fantasy, maud):
    page = fantasy.bob.sees(f"?sheet={maud.id}") + fantasy.bob.sees(
        f"show/item?sheet={maud.id}&item={maud.items[0].id}"
    )
    assert "Axe" in page
    assert f"?sheet={maud.id}&amp;stat" not in page and "fantasy.move_item" not in page
    assert fantasy.bob.refused("fantasy.adjust", sheet=maud, tally="wounds", by=-1)["code"] == "not_yours"
    assert fantasy.bob.client.get(f"{fantasy.bob.url}show/amend?sheet={maud.id}").status_code == 404


def test_an_npc_s_belongings_are_not_open_to_players(fantasy):
    spy = fantasy.put(someone(ItemFactory(), npc=True, learning=(Learning(name="Poisons"),)))
    for path in (f"item?item={spy.items[0].id}", f"recollection?memory={spy.learning[0].id}"):
        assert fantasy.gm.sees(f"show/{path}&sheet={spy.id}")
        assert fantasy.ann.client.get(f"{fantasy.ann.url}show/{path}&sheet={spy.id}").status_code == 404


def test_a_call_waits_for_each_player(fantasy, dice, maud, osric):
    assert "67%" in fantasy.gm.sees("show/call-test")
    fantasy.gm.do("fantasy.call_test", who=[maud, osric], stat="CON", why="against the cold")
    mauds, osrics = fantasy.table.all(Question)
    assert "Maud: Test CON against the cold" in fantasy.ann.sees()
    assert fantasy.ann.refused("fantasy.answer_call", question=osrics)["code"] == "gone"
    dice(12)
    fantasy.ann.do("fantasy.answer_call", question=mauds)
    assert "a success" in fantasy.bob.sees()
    assert fantasy.table.all(Question) == [osrics]
    assert fantasy.gm.refused("fantasy.call_test", stat="CON")["code"] == "nobody"


def test_a_test_behind_the_screen_leaves_no_trace_even_for_a_player_with_real_dice(fantasy, dice, maud):
    fantasy.change_seat(fantasy.ann, real_dice=True)
    before = fantasy.ann.sees()
    dice(12)
    fantasy.gm.do("fantasy.call_test", who=[maud], stat="ATT", manner="secret")
    assert "a success" in fantasy.gm.sees()
    assert fantasy.ann.sees() == before


def test_numbers_are_amended_within_their_bounds_and_only_the_gm_overrules(fantasy, maud):
    refusal = fantasy.ann.refused("fantasy.write_number", sheet=maud, tally="wounds", value=99)
    assert refusal["refusal"] == "Maud can have at most 6 Wounds."
    assert "Overrule" in fantasy.gm.sees(f"show/amend?sheet={maud.id}")
    assert "Overrule" not in fantasy.ann.sees(f"show/amend?sheet={maud.id}")
    assert fantasy.ann.post("fantasy.overrule", sheet=maud, number="armour", value=9).status_code == 404
    fantasy.gm.do("fantasy.overrule", sheet=maud, number="armour", value=4)
    fantasy.ann.do("fantasy.set_mark", sheet=maud, stat="DEX", marked="on")
    assert (fantasy.now(maud).armour, fantasy.now(maud).marked(Stat.DEX)) == (4, True)
    assert "The GM rules <b>4</b>" in fantasy.ann.sees()
    fantasy.gm.do("fantasy.overrule", sheet=maud, number="armour", value="")
    fantasy.ann.do("fantasy.set_mark", sheet=maud, stat="DEX")
    assert fantasy.now(maud) == maud


def test_the_gm_can_heal_or_relieve_the_deprived(fantasy):
    sheet = fantasy.put(someone(wounds=1, hunger=Want(8, True)), owner=fantasy.ann)
    assert "starving" in fantasy.ann.sees()
    assert (
        fantasy.ann.refused("fantasy.write_number", sheet=sheet, tally="wounds", value=3)["code"]
        == "deprived"
    )
    fantasy.gm.do("fantasy.write_number", sheet=sheet, tally="wounds", value=3)
    fantasy.gm.do("fantasy.relieve", sheet=sheet)
    assert (fantasy.now(sheet).wounds, fantasy.now(sheet).deprived) == (3, False)


def test_connections_are_added_reworded_and_struck_out(fantasy, maud):
    fantasy.ann.do("fantasy.connect", sheet=maud, tie="ally", text="A miller")
    [ally] = fantasy.now(maud).connections
    fantasy.ann.do(
        "fantasy.write_connection", sheet=maud, connection=ally, text="Two millers", was="A miller"
    )
    assert "Two millers" in fantasy.bob.sees(f"?sheet={maud.id}")
    fantasy.ann.do("fantasy.sever", sheet=maud, connection=ally)
    assert fantasy.now(maud).connections == ()


def test_education_is_studied_and_only_the_gm_hastens_or_refunds_it(fantasy, maud):
    assert "Axe (you have one)" in fantasy.ann.sees(f"show/spend-xp?sheet={maud.id}")
    fantasy.ann.do("fantasy.buy_skill", sheet=maud, skill="education", subject="Law")
    [law], [bought] = fantasy.now(maud).learning, fantasy.now(maud).skills
    assert "90 days of study remain" in fantasy.gm.sees(f"show/recollection?sheet={maud.id}&memory={law.id}")
    fantasy.gm.do("fantasy.finish_study", sheet=maud, learning=law)
    assert fantasy.ann.refused("fantasy.unlearn", sheet=maud, training=bought)["code"] == "gm_only"
    fantasy.gm.do("fantasy.unlearn", sheet=maud, training=bought)
    assert fantasy.now(maud) == maud


def test_a_prepared_slot_is_filled_from_the_library(fantasy, dice):
    sheet = fantasy.put(someone(silver=5, skills=[Skill.PREPARATION]), owner=fantasy.ann)
    dice(2)
    fantasy.ann.do("fantasy.prepare", sheet=sheet, slots=1)
    [slot] = fantasy.now(sheet).items
    assert "What did you bring?" in fantasy.ann.sees(f"show/item?sheet={sheet.id}&item={slot.id}")
    fantasy.ann.do("fantasy.produce_item", sheet=sheet, slot=slot, entry="items:rope")
    assert [item.name for item in fantasy.now(sheet).items] == ["Rope"]


def test_gear_is_bought_used_amended_and_sold(fantasy, maud):
    ann = fantasy.ann
    ann.do("fantasy.add_item", sheet=maud, entry="items:torches", paid="true", price=7)
    torches = fantasy.now(maud).items[-1]
    ann.do("fantasy.use_item", sheet=maud, item=torches)
    ann.do("fantasy.move_item", sheet=maud, item=torches, place="hands")
    assert (fantasy.now(maud).silver, fantasy.now(maud).held[0].uses) == (13, torches.uses - 1)
    ann.do("fantasy.write_item", sheet=maud, item=torches, name="Brand", kind="weapon", weapon_type="club")
    assert (fantasy.now(maud).held[0].name, fantasy.now(maud).held[0].kind) == ("Brand", Kind.WEAPON)
    ann.do("fantasy.sell_item", sheet=maud, item=torches, price=7)
    assert fantasy.now(maud) == maud
    assert "Bulky" in ann.sees(f"show/new-item?sheet={maud.id}")
    ann.do("fantasy.write_item", sheet=maud, name="A door", bulky="on")
    ann.do("fantasy.drop_item", sheet=maud, item=maud.items[0])
    assert [(item.name, item.slots) for item in fantasy.now(maud).items] == [("A door", 2)]


def test_gear_and_silver_change_hands_directly_or_through_the_stash(fantasy, maud, osric):
    ann, bob, [axe] = fantasy.ann, fantasy.bob, maud.items
    assert "Give to Osric" in ann.sees(f"show/purse?sheet={maud.id}")
    ann.do("fantasy.give_item", sheet=maud, item=axe, to=osric)
    ann.do("fantasy.give_silver", sheet=maud, amount=5, to=osric)
    bob.do("fantasy.stash_item", sheet=osric, item=axe)
    bob.do("fantasy.stash_silver", sheet=osric, amount=5)
    assert "1 item and 5 silver" in ann.sees()
    ann.do("fantasy.take_item", sheet=maud, item=axe)
    ann.do("fantasy.stash_silver", sheet=maud, amount=5, take=True)
    assert (fantasy.now(maud), fantasy.now(osric)) == (maud, osric)
    assert ann.refused("fantasy.silver", sheet=maud, amount=21, spend=True)["code"] == "too_few"


def test_the_gm_stocks_the_stash(fantasy):
    fantasy.gm.do("fantasy.stock", entry="items:rope")
    assert "Rope" in fantasy.ann.sees()
    fantasy.gm.do("fantasy.unstock", item=fantasy.table.one(Stash).items[0])
    assert fantasy.table.one(Stash).items == ()


def test_the_books_of_an_npc_with_a_sheet_are_kept_from_the_players(fantasy):
    spy = fantasy.put(someone(npc=True))
    before = fantasy.ann.sees()
    fantasy.gm.do("fantasy.adjust", sheet=spy, tally="wounds", by=-1)
    fantasy.gm.do("fantasy.overrule", sheet=spy, number="armour", value=3)
    fantasy.gm.do("fantasy.write_item", sheet=spy, name="Poison ring")
    assert "Poison ring" in fantasy.gm.sees()
    assert fantasy.ann.sees() == before


def test_loot_is_shared_out_equally_and_the_odd_coins_stay(fantasy, maud, osric):
    fantasy.gm.do("fantasy.stock_silver", amount=30)
    fantasy.gm.do("fantasy.stock_silver", amount=5, spend=True)
    fantasy.gm.do("fantasy.share_silver")
    assert [fantasy.now(sheet).silver - sheet.silver for sheet in (maud, osric)] == [12, 12]
    assert fantasy.table.one(Stash).silver == 1
    assert fantasy.gm.refused("fantasy.share_silver")["refusal"] == "There is not enough to go round."


def test_the_dead_can_leave_their_silver_but_not_spend_it(fantasy, osric):
    late = fantasy.put(someone(silver=13, dead=True), owner=fantasy.ann)
    assert 'aria-label="Silver 13"' in fantasy.ann.sees(f"?sheet={late.id}")
    purse = fantasy.ann.sees(f"show/purse?sheet={late.id}")
    assert (f"Give to {osric.name}" in purse, "Spend" in purse) == (True, False)


def test_a_sheet_says_what_the_next_hit_risks_once_its_wounds_are_gone(fantasy):
    marks = (Mark(stat=Stat.STR), Mark(stat=Stat.DEX))
    fantasy.put(someone(wounds=0, marks=marks), owner=fantasy.ann)
    assert "33% to be Downed" in fantasy.ann.sees()
