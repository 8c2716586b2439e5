"""Taking up spells and unleashing them. It lives with combat because both depend on the fight."""

from collections.abc import Iterator
from dataclasses import replace

from blackletter.rules import encounter as order
from blackletter.rules.encounter import Encounter
from blackletter.rules.fantasy import magic, misfires
from blackletter.rules.fantasy.fighters import Fighter, fallen, standing
from blackletter.rules.fantasy.items import Item, Spell
from blackletter.rules.fantasy.magic import Danger
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import SPELL_SLOTS, Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.outcome import fact
from blackletter.rules.things import Figure
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine, Seen
from campaigns.pipeline.play import Play
from campaigns.pipeline.saving import after_action
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.kinds import stored
from campaigns.state.table import Table
from campaigns.wording import NOTEWORTHY
from characters.fantasy.advancement import SPELL_USES
from characters.fantasy.fields import Shift
from characters.fantasy.gear import ITEM_USES
from characters.fantasy.sheets import SHEET_MAGIC
from characters.fantasy.sway import odds_by_shift
from combat import scene
from combat.fantasy.game import around
from combat.games import TURN, fight_ended

stored(Danger, "fantasy.danger")
NOTEWORTHY.update({"fantasy/magic.unleashed", "fantasy/magic.misfired", "fantasy/magic.strayed"})


def _running_id(table: Table) -> str:
    encounter = scene.running(table)
    return encounter.id if encounter else ""


def in_danger(table: Table) -> bool:
    return table.one(Danger).holds(_running_id(table))


@action("fantasy.recall")
def recall(play: Play, sheet: Mine[Sheet], spell: str) -> None:
    play.apply(magic.recall(sheet, spell))
    scene.spend_turn(play, sheet)


@action("fantasy.read")
def read(play: Play, sheet: Mine[Sheet], item: str, spell: str, shift: Shift = 0) -> None:
    table = play.table
    rules = table.one(HouseRules)
    play.apply(magic.read(sheet, item, spell, in_danger(table), shift, around(table), rules, play.roller))
    scene.spend_turn(play, sheet)


@action("fantasy.study_spell")
def study(play: Play, sheet: Mine[Sheet], item: str, spell: str) -> None:
    play.apply(magic.study(sheet, item, spell, in_danger(play.table)))


@action("fantasy.unleash")
def unleash(play: Play, sheet: Mine[Sheet], spell: str, target: Seen[Fighter] | None = None) -> None:
    play.apply(magic.unleash(sheet, spell, target))


@after_action
def note_spells_on_their_targets(play: Play) -> None:
    """However it got there. What a spell does is the table's to play, so it is only a reminder."""
    for told in play.facts:
        struck = told.kind in ("fantasy/magic.unleashed", "fantasy/magic.strayed") and told.data["target"]
        if struck and (place := scene.place(play.table, struck.id)):
            play.put(order.affect(scene.required(play.table), place, told.data["spell"]))


@action("fantasy.let_go")
def let_go(play: Play, sheet: Mine[Sheet], spell: str) -> None:
    play.apply(magic.let_go(sheet, spell))


@action("fantasy.danger", gm=True)
def rule_on_danger(play: Play, danger: bool) -> None:
    play.put(replace(play.table.one(Danger), said=danger, during=_running_id(play.table)))
    play.tell(fact("fantasy/magic.danger", now=danger))


@fight_ended
def forget_ruling_on_danger(play: Play, encounter: Encounter) -> None:
    play.remove(*play.table.all(Danger))


def _targets(view: View, caster: Sheet) -> list[tuple[str, str]]:
    """NPCs first, and the caster last."""
    table = view.table
    party = {figure.id for figure in scene.party(table)}
    near = [*around(table), *(() if scene.running(table) else scene.offstage(table))]
    seen = [
        f for f in near if isinstance(f, Fighter) and view.shows(f) and not fallen(f) and f.id != caster.id
    ]
    seen.sort(key=lambda figure: figure.id in party)
    return [(figure.id, figure.name) for figure in (*seen, caster)]


@TURN.add(order=40)
def held_spells(view: View, figure: Figure) -> Iterator[Panel]:
    """Beside the turn order whoever's turn it is, since a held spell need not wait."""
    if isinstance(figure, Sheet) and figure.foreground and standing(figure):
        yield Panel(
            f"unleash-{figure.id}",
            "combat/fantasy/unleash.html",
            sheet=figure.id,
            held=figure.foreground,
            targets=_targets(view, figure),
        )


@SHEET_MAGIC.add(order=30)
def spells(view: View, sheet: Sheet) -> Iterator[Panel]:
    able = view.controls(sheet) and standing(sheet)
    writings = [item for item in sheet.carried if item.spells] if able else []
    known = [spell for spell in sheet.spells if not magic.among(spell, sheet.foreground)] if able else []
    if sheet.dead or not (sheet.foreground or known or writings):
        return
    temper = misfires.temper_of(sheet)
    yield Panel(
        f"spells-{sheet.id}",
        "combat/fantasy/spells.html",
        sheet=sheet.id,
        gm=view.gm,
        able=able,
        held=sheet.foreground,
        full=len(sheet.foreground) >= magic.capacity(sheet),
        targets=_targets(view, sheet) if able and sheet.foreground else [],
        misfire=[misfires.chances(temper)[row] for row in misfires.Misfire],
        known=known,
        source=writings[0].name if len(writings) == 1 else "a book or scroll",
    ).holding(reading=[_reading(view, sheet, writings, f"reading-{sheet.id}")] if writings else [])


@SPELL_USES.add()
def recall_this(view: View, sheet: Sheet, spell: Spell) -> Iterator[Panel]:
    if standing(sheet) and not magic.among(spell, sheet.foreground):
        yield Panel(f"recall-{spell.id}", "combat/fantasy/recall.html", sheet=sheet.id, spell=spell.id)


@ITEM_USES.add()
def read_this(view: View, sheet: Sheet, item: Item) -> Iterator[Panel]:
    if item.spells and item in sheet.carried and standing(sheet):
        yield _reading(view, sheet, [item], f"read-{item.id}", brief=True)


def _reading(view: View, sheet: Sheet, writings: list[Item], id: str, *, brief: bool = False) -> Panel:
    """`brief` is for beside the item's own description, which has the spells' text already."""
    danger = in_danger(view.table)
    can_study = not danger and sheet.memory_free >= SPELL_SLOTS
    written = [spell for item in writings for spell in item.spells]
    return Panel(
        id,
        "combat/fantasy/reading.html",
        sheet=sheet.id,
        gm=view.gm,
        brief=brief,
        writings=writings,
        held={spell.name for spell in written if magic.among(spell, sheet.foreground)},
        learnable={spell.name for spell in written if can_study and not magic.among(spell, sheet.spells)},
        danger=danger,
        odds=odds_by_shift(view.table, sheet, Stat.EDU) if danger else [],
    )
