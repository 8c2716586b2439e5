"""Load, trade and the party's stash."""

from dataclasses import replace

from blackletter.rules.fantasy import gear
from blackletter.rules.fantasy.gear import Stash
from blackletter.rules.fantasy.items import Kind, Place
from tests.rules.fantasy.sheets import ItemFactory, someone
from tests.rules.outcomes import kinds, refused


def names(items):
    return [item.name for item in items]


def test_bulky_things_take_two_slots_worn_or_not_and_things_at_home_take_none():
    sheet = someone(
        ItemFactory(mail=True, worn=True), ItemFactory(), ItemFactory(place=Place.HOME), silver=900
    )
    assert sheet.backpack_free == 3


def test_carrying_too_much_is_allowed_and_makes_them_deprived_until_they_unload():
    laden = gear.gain(someone(*ItemFactory.build_batch(6)), ItemFactory())
    assert (laden.state.deprivations, kinds(laden)) == (("overloaded",), ["gear.gained", "gear.load"])
    assert not gear.move(laden.state, laden.state.items[0].id, Place.HANDS).state.deprived


def test_a_new_weapon_displaces_the_old_one_and_a_bulky_one_the_shield_too():
    knife, pike = ItemFactory(name="Knife", kind=Kind.WEAPON), ItemFactory(name="Pike", bulky=True)
    sheet = someone(ItemFactory(shield=True, held=True), ItemFactory(axe=True, held=True), knife, pike)
    assert names(gear.move(sheet, knife.id, Place.HANDS).state.held) == ["Shield", "Knife"]
    assert names(gear.move(sheet, pike.id, Place.HANDS).state.held) == ["Pike"]


def test_one_armour_is_worn_at_a_time_and_nothing_else_is():
    mail, axe = ItemFactory(mail=True), ItemFactory(axe=True)
    sheet = someone(ItemFactory(leather=True, worn=True), mail, axe)
    assert names(gear.move(sheet, mail.id, Place.WORN).state.at(Place.WORN)) == ["Mail"]
    assert refused(gear.move, sheet, axe.id, Place.WORN) == "not_armour"


def test_an_item_made_bulky_in_the_hand_empties_the_other():
    axe = ItemFactory(axe=True, held=True)
    sheet = gear.alter(someone(axe, ItemFactory(shield=True, held=True)), replace(axe, bulky=True)).state
    assert (names(sheet.held), sheet.hands_free) == (["Axe"], 0)


def test_buying_and_selling():
    axe = ItemFactory(axe=True)
    sheet = gear.buy(someone(silver=10), axe, axe.price).state
    assert refused(gear.buy, sheet, axe, axe.price) == "too_poor"
    sold = gear.sell(sheet, sheet.items[0].id, gear.resale(axe)).state
    assert (sheet.silver, sold.silver, sold.items) == (1, 5, ())


def test_uses_tick_down_and_only_food_vanishes_at_the_end():
    lamp, bread = ItemFactory(uses=1), ItemFactory(rations=True, uses=1)
    sheet = gear.use(gear.use(someone(lamp, bread), lamp.id).state, bread.id).state
    assert sheet.items == (replace(lamp, uses=0),)
    assert refused(gear.use, sheet, lamp.id) == "spent"
    assert gear.use(sheet, lamp.id, -1).state.items == (lamp,)


def test_gifts_go_into_the_backpack_of_someone_who_is_there():
    axe = ItemFactory(axe=True, held=True)
    giver, taker = gear.give(someone(axe, silver=5), axe.id, someone()).state
    assert (giver.items, names(taker.packed)) == ((), ["Axe"])
    assert [sheet.silver for sheet in gear.pay(giver, 3, taker).state] == [2, 3]
    assert refused(gear.pay, giver, 6, taker) == "too_few"
    assert refused(gear.pay, giver, 1, giver) == "self"
    assert refused(gear.give, taker, axe.id, someone(absent=True)) == "not_here"


def test_what_is_in_the_stash_can_be_taken_once():
    axe = ItemFactory(axe=True)
    _, stash = gear.stash_item(someone(axe), axe.id, Stash()).state
    taker, stash = gear.take_item(someone(silver=4), axe.id, stash).state
    assert (taker.items, refused(gear.take_item, someone(), axe.id, stash)) == ((axe,), "gone")
    taker, stash = gear.stash_silver(taker, 4, stash).state
    assert (taker.silver, stash.silver, refused(gear.stash_silver, taker, -5, stash)) == (0, 4, "too_few")


def test_new_gear_comes_to_hand_only_where_it_displaces_and_hinders_nothing():
    def place(new, *owned):
        return gear.ready(someone(*owned, new), new).state.item(new.id).place

    assert place(ItemFactory(axe=True)) is Place.HANDS
    assert place(ItemFactory(shield=True), ItemFactory(axe=True, held=True)) is Place.HANDS
    assert place(ItemFactory(axe=True), ItemFactory(axe=True, held=True)) is Place.BACKPACK
    assert place(ItemFactory(axe=True, bulky=True), ItemFactory(held=True)) is Place.BACKPACK
    assert place(ItemFactory(axe=True, personality="Vain")) is Place.BACKPACK
    assert place(ItemFactory(leather=True)) is Place.BACKPACK
