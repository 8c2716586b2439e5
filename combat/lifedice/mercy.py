"""What becomes of the Defeated, and of those who will not stay dead."""

from collections.abc import Iterator

from blackletter.rules.lifedice import defeat, spoils
from blackletter.rules.lifedice.card import Card, HeartKind
from blackletter.rules.lifedice.clash import Clash
from blackletter.rules.lifedice.defeat import Guise, Unquiet
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.outcome import GM, Refusal, fact
from blackletter.rules.things import Figure
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine, Seen
from campaigns.pipeline.play import Play
from campaigns.pipeline.saving import after_action
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ENCOUNTER, View
from campaigns.state.kinds import stored
from campaigns.wording import NOTEWORTHY
from combat.lifedice.attacks import choose_pair
from combat.lifedice.fights import clash_of, fighter, fighters

stored(Unquiet, "lifedice.unquiet")
NOTEWORTHY.update(
    {f"lifedice/defeat.{kind}" for kind in ("killed", "scarred", "heart_taken", "cut")},
    {f"lifedice/harm.{kind}" for kind in ("foe_defeated", "wounded", "marked")},
)


def _over(play: Play, victor: Figure, loser: Figure) -> Clash:
    if isinstance(loser, Card) and not play.table.controls(play.viewer, loser):
        raise Refusal("not_yours", f"Only {loser.name}'s player or the GM can say what is done to them.")
    return clash_of(play.table, victor, loser)


@action("lifedice.rob")
def rob(play: Play, attacker: Mine[Figure], target: Seen[Figure], heart: str = "", item: str = "") -> None:
    """Of their gold, unless a Heart or an item is named."""
    clash = _over(play, attacker, target)
    if heart:
        play.apply(defeat.rob_heart(clash, heart, play.roller))
    else:
        play.apply(defeat.rob_item(clash, item) if item else defeat.rob_gold(clash))


@action("lifedice.scar")
def scar(play: Play, attacker: Mine[Figure], target: Seen[Figure]) -> None:
    play.apply(defeat.scar(_over(play, attacker, target)))


@after_action
def ripen_vendettas(play: Play) -> None:
    """There are many ways back to one's feet, and any of them will do."""
    for one in map(fighter, play.table.all(Figure)):
        if one.dice and any(vendetta.raw for vendetta in one.vendettas):
            play.put(defeat.got_up(one))


@action("lifedice.slay")
def slay(play: Play, attacker: Mine[Figure], target: Seen[Figure]) -> None:
    play.apply(defeat.kill(_over(play, attacker, target), play.roller))


@action("lifedice.cut")
def cut(play: Play, attacker: Mine[Figure], target: Seen[Figure], organ: bool = False) -> None:
    clash = _over(play, attacker, target)
    play.apply(defeat.cut_organ(clash) if organ else defeat.cut_heart(clash, play.roller))


@page("mercy", "At their mercy")
def mercy(view: View) -> Panel:
    """Whoever stands over the fallen can go through their pockets, so those are no longer secret."""
    fallen = [
        one
        for one in fighters(view.table)
        if (one.defeated or one.dead) and (isinstance(one, Foe) or view.controls(one))
    ]
    clash, pairing = choose_pair(view, fallen)
    if clash is None:
        return Panel("mercy", "combat/lifedice/nobody.html", text="It takes one standing and one fallen.")
    victor, loser = clash.attacker, clash.target
    monster = loser if isinstance(loser, Foe) and isinstance(victor, Card) else None
    own = next((one for one in loser.hearts if isinstance(loser, Card) and one.kind is HeartKind.OWN), None)
    return Panel(
        "mercy",
        "combat/lifedice/mercy.html",
        **pairing,
        loser=loser.name,
        character=isinstance(loser, Card),
        dead=loser.dead,
        gold=loser.gold + spoils.purse_of(loser),
        hearts=[
            (heart.id, "Their own Heart" if heart is own else f"Heart: {heart.name}")
            for heart in loser.hearts
        ],
        items=[(item.id, item.name) for item in loser.items],
        scarred=any(vendetta.figure == victor.id for vendetta in loser.vendettas),
        vendetta=defeat.stays_dead(victor, loser),
        heart=monster.heart if monster else "",
        organ=monster.organ if monster else None,
    )


@ENCOUNTER.add(order=70)
def unquiet_dead(view: View) -> Iterator[Panel]:
    if view.gm and (notes := view.table.all(Unquiet)):
        yield Panel("unquiet", "combat/lifedice/unquiet.html", notes=notes)


@action("lifedice.bring_back", gm=True)
def bring_back(play: Play, note: Mine[Unquiet], guise: Guise) -> None:
    risen = defeat.bring_back(note, guise, play.roller)
    play.remove(note)
    play.put(risen)
    play.tell(fact("lifedice/defeat.risen", who=risen.ref).to(GM))


@action("lifedice.lay_to_rest", gm=True)
def lay_to_rest(play: Play, note: Mine[Unquiet]) -> None:
    play.remove(note)
    play.tell(fact("lifedice/defeat.rested", name=note.name).to(GM))
