"""XP, the skills that it buys, and Learning."""

from dataclasses import replace
from typing import Annotated

from annotated_types import Interval
from django.http import Http404

from blackletter.content import fantasy as content
from blackletter.rules.fantasy import memory, skills
from blackletter.rules.fantasy.items import Spell
from blackletter.rules.fantasy.sheet import Branch, Learning, Sheet, Skill
from blackletter.rules.fantasy.story import Stage
from blackletter.rules.members import find, swapped, with_id
from blackletter.rules.outcome import Refusal
from campaigns.fields import Name, edited
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import Region, View
from campaigns.sessions import session_ended
from characters.fantasy.fields import Word
from characters.fantasy.party import party
from characters.fantasy.sheets import part
from characters.sheets import may_open

SPELL_USES: Region[[Sheet, Spell]] = Region()  # what its caster can do with a spell in Memory


@session_ended
def reward_survivors(play: Play) -> None:
    play.apply(skills.end_session(party(play.table)))


def _may_write_freely(sheet: Sheet, gm: bool) -> bool:
    return gm or sheet.stage is not Stage.PLAYING


def _untrained(
    sheet: Sheet, skill: Skill, owned: list[str], shipped: tuple[str, ...]
) -> list[tuple[str, bool]]:
    """The types still to learn, each with whether they own one. Those that they own come first."""
    return [
        (kind, kind in owned)
        for kind in dict.fromkeys((*owned, *shipped))
        if kind and not sheet.has(skill, kind)
    ]


@page("spend-xp", "Skills")
def skill_list(view: View) -> Panel:
    sheet = view.mine(Sheet, "sheet")
    weapons, armour = Skill.WEAPON_TRAINING, Skill.ARMOUR_TRAINING
    offers = [
        (skill, skills.cost(sheet, skill), refusal.reason if refusal else "", refusal and refusal.code)
        for skill in Skill
        for refusal in [skills.obstacle(sheet, skill)]
    ]
    return part(
        "spend_xp",
        view,
        sheet,
        xp=sheet.xp,
        offers=offers,
        held={
            skill: ", ".join(t.subject or "taken" for t in sheet.skills if t.skill is skill)
            for skill in Skill
        },
        types={
            weapons: _untrained(sheet, weapons, [i.weapon_type for i in sheet.items], content.weapon_types()),
            armour: _untrained(sheet, armour, [i.armour_type for i in sheet.items], content.armour_types()),
        },
        returnable=sheet.skills if _may_write_freely(sheet, view.gm) else (),
    )


@action("fantasy.buy_skill")
def buy_skill(
    play: Play, sheet: Mine[Sheet], skill: Skill, subject: Word = "", branch: Branch = Branch.FIELD
) -> None:
    play.apply(skills.buy(sheet, skill, subject, branch))


@action("fantasy.unlearn")
def unlearn(play: Play, sheet: Mine[Sheet], training: str) -> None:
    if not _may_write_freely(sheet, play.seat.gm):
        raise Refusal("gm_only", "Once a character is in play, only the GM can take a skill back.")
    play.apply(skills.unlearn(sheet, training))


@action("fantasy.prepare")
def prepare(play: Play, sheet: Mine[Sheet], slots: Annotated[int, Interval(ge=1, le=20)]) -> None:
    play.apply(skills.prepare(sheet, slots, play.roller))


@page("recollection", "In Memory")
def recollection(view: View) -> Panel:
    sheet = view.seen(Sheet, "sheet")
    memories: tuple[Learning | Spell, ...] = (*sheet.learning, *sheet.spells)
    found = with_id(memories, view.params.get("memory"))
    if found is None or not may_open(view, sheet):
        raise Http404
    uses = SPELL_USES.fill(view, sheet, found) if isinstance(found, Spell) and view.controls(sheet) else []
    drawer = part("recollection", view, sheet, memory=found, is_spell=isinstance(found, Spell), gm=view.gm)
    return drawer.holding(uses=uses)


@action("fantasy.add_learning")
def add_learning(play: Play, sheet: Mine[Sheet], name: Name, branch: Branch = Branch.FIELD) -> None:
    if not play.seat.gm and sheet.stage is not Stage.COPYING:
        raise Refusal("gm_only", "New Learning comes from the Education skill, or from the GM.")
    play.apply(memory.learn(sheet, Learning(name=name, branch=branch)))


@action("fantasy.name_learning", undo=False)
def name_learning(play: Play, sheet: Mine[Sheet], learning: str, text: Name, was: str) -> None:
    old = find(sheet.learning, learning, "Learning")
    play.put(replace(sheet, learning=swapped(sheet.learning, replace(old, name=edited(old.name, was, text)))))


@action("fantasy.choose_branch", undo=False)
def choose_branch(play: Play, sheet: Mine[Sheet], learning: str, branch: Branch) -> None:
    chosen = replace(find(sheet.learning, learning, "Learning"), branch=branch)
    play.put(replace(sheet, learning=swapped(sheet.learning, chosen)))


@action("fantasy.finish_study", gm=True)
def finish_study(play: Play, sheet: Mine[Sheet], learning: str) -> None:
    play.apply(skills.finish_study(sheet, learning))


@action("fantasy.forget")
def forget(play: Play, sheet: Mine[Sheet], recollection: str) -> None:
    play.apply(memory.forget(sheet, recollection))
