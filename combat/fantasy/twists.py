"""Twists on what Blackletter Fantasy's characters carry and hold, and on their foes' Traits."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from blackletter.rules.chaos import Chaos
from blackletter.rules.encounter import Side
from blackletter.rules.fantasy import dying, fighters, gear, harm, ledger, misfires, traits
from blackletter.rules.fantasy.items import MAX_USES, Kind
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.story import Tie
from blackletter.rules.outcome import Outcome
from blackletter.rules.threads import Clock
from campaigns.pipeline.play import Play
from campaigns.state.table import Table
from combat.fantasy.game import around
from combat.scene_twists import in_view
from combat.twists import Twist, applying, twist, twist_sources


def _characters(table: Table) -> list[Sheet]:
    return [one for one in in_view(table, Side.PARTY) if isinstance(one, Sheet)]


@twist_sources
def on_their_gear(table: Table) -> Iterator[Twist]:
    for sheet in _characters(table):
        for item in (each for each in sheet.carried if each.uses):
            told = partial(twist, who=sheet, item=item.name)
            spent = partial(_use, sheet, item.id, 1)
            if item.kind is Kind.LIGHT:
                yield Twist(Chaos.CURSE, told("fantasy/twists.snuffed"), sheet, spent)
                yield Twist(Chaos.OMEN, told("fantasy/twists.guttering"), sheet, timer=2)
            elif item.kind is Kind.RATIONS:
                yield Twist(Chaos.OMEN, told("fantasy/twists.mould"), sheet, timer=2, clock=Clock.DAYS)
            else:
                yield Twist(Chaos.CURSE, told("fantasy/twists.spilt"), sheet, spent)
            if item.uses != MAX_USES:
                more = partial(_use, sheet, item.id, -1)
                yield Twist(Chaos.BENEDICTION, told("fantasy/twists.spared"), sheet, more)


@twist_sources
def on_their_fortunes(table: Table) -> Iterator[Twist]:
    for sheet in _characters(table):
        for spell in sheet.foreground:
            told = partial(twist, who=sheet, spell=spell.name)
            yield Twist(Chaos.CURSE, told("fantasy/twists.slips"), sheet, partial(_misfire, sheet))
            yield Twist(Chaos.OMEN, told("fantasy/twists.straining"), sheet, timer=2)
        for connection in sheet.connections:
            if connection.tie in (Tie.ALLY, Tie.ENEMY):
                result = Chaos.BENEDICTION if connection.tie is Tie.ALLY else Chaos.OMEN
                told_of = twist("fantasy/twists.past", sheet, text=connection.text[:160])
                yield Twist(result, told_of, sheet, timer=3, clock=Clock.DAYS)
        if fighters.downed(sheet):
            yield Twist(
                Chaos.BLESSING, twist("fantasy/twists.clots", sheet), sheet, applying(dying.steady(sheet))
            )
        elif sheet.wounds < sheet.max_wounds and not sheet.deprived:
            yield Twist(
                Chaos.BLESSING,
                twist("fantasy/twists.second_wind", sheet),
                sheet,
                applying(harm.heal(sheet, 2)),
            )
        for mark in sheet.marks:
            cleared = applying(ledger.set_mark(sheet, mark.stat, False))
            yield Twist(
                Chaos.ALTERCATION, twist("fantasy/twists.bruise", sheet, stat=mark.stat), sheet, cleared
            )


@twist_sources
def on_traits(table: Table) -> Iterator[Twist]:
    for npc in (one for one in in_view(table, Side.FOES) if isinstance(one, Npc)):
        for trait in npc.standing_traits:
            told = partial(twist, who=npc, trait=trait.name)
            if trait.hidden:
                shown = applying(Outcome(traits.with_trait(npc, replace(trait, hidden=False))))
                for result in (Chaos.CURSE, Chaos.ALTERCATION):
                    yield Twist(result, told("fantasy/twists.unveiled"), npc, shown, reveals=True)
                yield Twist(Chaos.OMEN, twist("fantasy/twists.holding_back", npc), npc, timer=2)
            else:
                result, kind = (Chaos.ALTERCATION, "sham") if trait.armour else (Chaos.BLESSING, "fails")
                yield Twist(
                    result, told(f"fantasy/twists.{kind}"), npc, applying(traits.strike(npc, trait.id))
                )
        if npc.secretive:
            measured = applying(Outcome(replace(npc, numbers_shown=True)))
            yield Twist(Chaos.ALTERCATION, twist("fantasy/twists.measured", npc), npc, measured, reveals=True)


def _use(sheet: Sheet, item_id: str, uses: int, play: Play) -> None:
    play.apply(gear.use(sheet, item_id, uses))


def _misfire(sheet: Sheet, play: Play) -> None:
    play.apply(misfires.jolt(sheet, around(play.table), play.roller))
