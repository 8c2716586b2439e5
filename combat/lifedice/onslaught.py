"""Many foes attacking in one tap, so that the whole party rolls its defence together."""

from collections.abc import Iterator

from blackletter.rules.lifedice import pain
from blackletter.rules.lifedice.fighters import Fighter
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure, Question
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.table import Table
from combat import scene
from combat.games import SEVERAL
from combat.lifedice.fights import clash_of, ground_of, standing
from combat.turns import chosen


def _free(table: Table) -> list[Fighter]:
    busy = {who for asked in table.all(Question) for who in asked.involves}
    return [one for one in standing(table) if one.id not in busy]


@action("lifedice.onslaught", gm=True)
def onslaught(play: Play, who: tuple[Mine[Figure], ...]) -> None:
    """A character answers one blow at a time, so any foes left over keep their action for the next tap."""
    ids, encounter = {figure.id for figure in chosen(who)}, scene.required(play.table)
    rested = {place.id for place in encounter.combatants if not place.acted} & ids
    side_of, struck = ground_of(play.table).side_of, set[str]()
    for foe in [one for one in _free(play.table) if one.id in rested]:
        free = [one for one in _free(play.table) if one.id not in struck]
        targets = [one for one in free if side_of(one) is not side_of(foe)]
        if targets and foe in free:
            target = play.roller.pick(targets)
            struck.add(target.id)
            scene.spend_action(play, foe)
            play.apply(pain.attack(clash_of(play.table, foe, target), play.roller))
    if not struck:
        raise Refusal("nobody", "They have all acted, or have nobody free to attack.")


@SEVERAL.add(order=10)
def onslaught_button(view: View) -> Iterator[Panel]:
    yield Panel("onslaught", "combat/lifedice/onslaught.html")
