"""Life Dice in the encounter: who goes first, who can act, and the ground given."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from blackletter.rules.encounter import AFTER, BEFORE, Combatant, Encounter, Footing, Side
from blackletter.rules.lifedice import ground
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.clash import Clash, Moment
from blackletter.rules.lifedice.fighters import Fighter, footing
from blackletter.rules.lifedice.foes import Foe, roll_life_dice
from blackletter.rules.lifedice.ground import Ground
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.lifedice.rehearsal import LifeDiceRehearsal
from blackletter.rules.things import Figure
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.state.kinds import stored
from campaigns.state.table import Table, once_per_version
from combat import scene
from combat.games import Combat, fight_ended, register_combat, turn_ended
from combat.lifedice.aftermath import stays

stored(Ground, "lifedice.ground")


class LifeDiceCombat(Combat):
    foe_type = Foe
    rehearsal = LifeDiceRehearsal
    shelf = "foes"
    maker = "make-foe"
    groups = ("First", "Foes", "After", "Stunned")
    openings = (("party", "Party first"), ("foes", "Foes first"))
    chaos_optional = True

    def line_up(
        self, play: Play, encounter: Encounter, party: Sequence[Figure], opening: str | None
    ) -> Iterable[Combatant]:
        """Latecomers fall in beside their friends."""
        friends = (one.group for one in encounter.combatants if play.table.get(Card, one.id))
        group = next(friends, AFTER if opening == "foes" else BEFORE)
        return [Combatant(id=figure.id, side=Side.PARTY, group=group) for figure in party]

    def footing(self, figure: Figure) -> Footing:
        return footing(fighter(figure))

    def fallen(self, figure: Figure) -> bool:
        return figure.dead or fighter(figure).defeated

    def ready(self, play: Play, foe: Figure) -> Figure:
        assert isinstance(foe, Foe)
        # Nobody wants to type a row of faces for each of a dozen rats.
        was, play.roller.automatic = play.roller.automatic, True
        foe = roll_life_dice(replace(foe, dead=False, setback=0), play.roller)
        play.roller.automatic = was
        return foe

    def keeps(self, table: Table, foe: Figure) -> bool:
        return isinstance(foe, Foe) and stays(table, foe)


register_combat("life-dice", LifeDiceCombat())


def fighter(figure: Figure | None) -> Fighter:
    assert isinstance(figure, Card | Foe)
    return figure


@once_per_version
def fighters(table: Table) -> list[Fighter]:
    """Everyone who could strike or be struck in the open: with a fight running, those who are in it."""
    figures = scene.present(table) if scene.running(table) else table.all(Figure)
    return [fighter(figure) for figure in figures if not (figure.hidden or figure.absent)]


def standing(table: Table) -> list[Fighter]:
    return [one for one in fighters(table) if not (one.dead or one.defeated)]


@once_per_version
def ground_of(table: Table) -> Ground:
    """The encounter says who is on which side. Without one there are no turns to wait for."""
    allies = tuple(one.id for one in scene.present(table, Side.PARTY) if isinstance(one, Foe))
    held = table.one(Ground)
    return replace(held, allies=allies, parried=held.parried if scene.current(table) else ())


def clash_of(table: Table, attacker: Figure | None, target: Figure | None) -> Clash:
    return Clash(fighter(attacker), fighter(target), ground_of(table), table.one(HouseRules))


def resumed(table: Table, asked: Moment) -> Clash:
    return clash_of(table, table.get(Figure, asked.attacker), table.get(Figure, asked.target))


@turn_ended
def forget_parries(play: Play, figure: Figure) -> None:
    if figure.id in play.table.one(Ground).parried:
        play.put(ground.after_turns(play.table.one(Ground), [figure.id]))


@fight_ended
def clear_the_ground(play: Play, encounter: Encounter) -> None:
    everyone = (fighter(figure) for figure in play.table.all(Figure))
    play.put(*ground.after_fight(play.table.one(Ground), everyone))


@action("lifedice.step", gm=True)
def move_steps(play: Play, side: Side, by: int) -> None:
    play.apply(ground.step(ground_of(play.table), side, by))


@action("lifedice.degree", gm=True)
def move_degrees(play: Play, who: Mine[Figure], by: int) -> None:
    play.apply(ground.shift(fighter(who), by))


@action("lifedice.recover")
def recover(play: Play, who: Mine[Figure]) -> None:
    play.apply(ground.recover(fighter(who), ground_of(play.table)))
    scene.spend_action(play, who)
