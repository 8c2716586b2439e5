"""The violence that takes a Test: Maneuver, Maim and Kill, and a foe's tricks."""

from dataclasses import dataclass, replace
from enum import StrEnum

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import defeat, stakes, tricks, wagers, weapons, wounds
from blackletter.rules.lifedice.body import Part, Severity
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.clash import Changed, Clash, Moment, credited, lunge, parried, require_fit
from blackletter.rules.lifedice.dice import Die, Pool
from blackletter.rules.lifedice.fighters import Fighter, dice_hidden, nature_hidden, shield_of
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.ground import Price, set_back, why_no_parry
from blackletter.rules.lifedice.wagers import Result, Stake, Target, Wager
from blackletter.rules.members import swapped
from blackletter.rules.outcome import GM, NOT_GM, Outcome, Refusal, fact


class Aim(StrEnum):
    MANEUVER = "maneuver"
    MAIM = "maim"
    KILL = "kill"

    @property
    def label(self) -> str:
        return self.value.capitalize()


@dataclass(frozen=True, kw_only=True)
class Gambit:
    """All that is settled before the roll."""

    aim: Aim
    pool: Pool = Pool.FLESH  # whose Score it is rolled under
    uncertainty: tuple[str, ...] = ()  # the ids of the Fighting Dice, Spite and Love on each stake
    consequence: tuple[str, ...] = ()
    long_odds: bool = False
    part: Part | None = None  # that a Maim would cripple
    trick: str = ""  # the id of a foe's trick, which makes a Maneuver attack the card


@dataclass(frozen=True, kw_only=True)
class Guard(Moment):
    """A Maim or a Kill is coming: stop it with a parry or a shield, or let it be rolled?"""

    gambit: Gambit


def suggest(attacker: Fighter, aim: Aim) -> Gambit:
    """One Fighting Die on each stake, under the better Score."""
    if isinstance(attacker, Foe):
        ids = tuple(die.id for die in reversed(attacker.dice))
        return Gambit(aim=aim, uncertainty=ids[:1], consequence=ids[1:2])
    pool = max((Pool.FLESH, Pool.MIND), key=attacker.score)
    first, second = stakes.suggest(attacker, dict.fromkeys(stakes.USUAL, pool), fighting=True)
    return Gambit(aim=aim, pool=pool, uncertainty=first.dice, consequence=second.dice)


def lay(clash: Clash, gambit: Gambit) -> tuple[Wager, ...]:
    """The wagers that a gambit comes to, ready for `wagers.odds`."""
    if gambit.pool is Pool.SOUL:
        raise Refusal("wrong_pool", "Violence is rolled under Flesh or Mind.")
    attacker, attempt = clash.attacker, _attempt(clash, gambit)
    if isinstance(attacker, Card):
        return stakes.lay(attacker, attempt, clash.rules)
    hand = {die.id: die for die in attacker.dice}
    placed = gambit.uncertainty + gambit.consequence
    if len(hand.keys() & placed) != len(placed):
        raise Refusal("not_there", f"Each of {attacker.name}'s own dice can sit on one stake.")
    under = wagers.under(attacker.skill, clash.rules, gambit.long_odds + attacker.setback)
    return tuple(
        Wager(
            stake=placing.stake,
            target=target,
            dice=tuple(hand[die_id] for die_id in placing.dice) or (Die(id=f"plain-{placing.stake}"),),
        )
        for placing, target in zip(attempt.placings, (attempt.uncertainty or under, under), strict=True)
    )


def why_hopeless(clash: Clash, gambit: Gambit) -> str:
    """Empty if it can succeed, and also if saying why not would give away how many dice a foe hides."""
    wager = lay(clash, gambit)[0]
    if not wager.dice:
        return f"{clash.attacker.name} has no Fighting Die to roll. Spite or Love on Uncertainty would do."
    over, under = wager.target.over, wager.target.under
    if wager.target.faces or over is None or dice_hidden(clash.target):
        return ""
    count = len(clash.target.dice)
    why = f"{clash.target.name} has {count} Life {'Die' if count == 1 else 'Dice'}"
    if over > count:
        why += f", and {'Long Odds or setbacks' if gambit.long_odds else 'setbacks'} add {over - count}"
    below = f" and under {under}" if under is not None and over < 6 else ""
    return f"No die rolls over {over}{below}: {why}."


def attempt(clash: Clash, gambit: Gambit, roller: Roller) -> Changed:
    require_fit(clash)
    if gambit.aim is Aim.MAIM and gambit.part is None:
        raise Refusal("no_part", "Name the part that the Maim would cripple.")
    if gambit.trick and gambit.aim is not Aim.MANEUVER:
        raise Refusal("not_a_maneuver", "A trick is rolled as a Maneuver.")
    trick = tricks.ready(clash, gambit.trick) if gambit.trick else None
    if reason := why_hopeless(clash, gambit):
        raise Refusal("hopeless", reason)
    target = clash.target
    clash = clash.told(
        fact(
            "lifedice/violence.attempted",
            who=clash.attacker.ref,
            target=target.ref,
            aim=gambit.aim.value,
            part=gambit.part.label if gambit.part else "",
            trick=trick.name if trick else "",
        )
    )
    if gambit.aim is not Aim.MANEUVER and (shield_of(target) or not why_no_parry(target, clash.ground)):
        return clash.ask(Guard, target, gambit=gambit).outcome
    return _resolve(clash, gambit, roller).outcome


def guard(
    asked: Guard, clash: Clash, roller: Roller, parry: Price | None = None, shatter: bool = False
) -> Changed:
    if parry:
        return lunge(parried(clash, parry), roller).outcome
    if shatter:
        return lunge(clash.after(weapons.shatter(clash.target)), roller).outcome
    stood = fact("lifedice/violence.stood", who=clash.target.ref, attacker=clash.attacker.ref)
    return _resolve(clash.told(stood), asked.gambit, roller).outcome


def _attempt(clash: Clash, gambit: Gambit) -> stakes.Attempt:
    """Long Odds and setbacks raise the foe's number for a Maim or a Kill, and leave the Score alone."""
    over = len(clash.target.dice) + gambit.long_odds + clash.attacker.setback
    kill = Target(over=over, under=clash.attacker.score(gambit.pool), or_equal=clash.rules.equal_is_under)
    return stakes.Attempt(
        placings=(
            stakes.Placing(stake=Stake.UNCERTAINTY, pool=gambit.pool, dice=gambit.uncertainty),
            stakes.Placing(stake=Stake.CONSEQUENCE, pool=gambit.pool, dice=gambit.consequence),
        ),
        long_odds=gambit.long_odds,
        what=gambit.aim.label,
        fighting=True,
        uncertainty={Aim.MAIM: Target(over=over), Aim.KILL: kill}.get(gambit.aim),
    )


def _resolve(clash: Clash, gambit: Gambit, roller: Roller) -> Clash:
    result, clash = _roll(clash, gambit, roller)
    if result.won(Stake.UNCERTAINTY):
        clash = credited(_succeed(clash, gambit, roller))
    if result.won(Stake.CONSEQUENCE):
        return clash
    attacker = clash.attacker
    if gambit.aim is Aim.MANEUVER:
        return clash.after(set_back(attacker))
    part = wounds.locate(roller, attacker.id)
    severity = Severity.CRIPPLED if gambit.aim is Aim.MAIM else Severity.SAVAGED
    clash = clash.told(fact("lifedice/violence.overreached", who=attacker.ref, locator=part.face))
    return clash.after(wounds.wound(attacker, part, severity, roller))


def _roll(clash: Clash, gambit: Gambit, roller: Roller) -> tuple[Result, Clash]:
    attacker = clash.attacker
    rolled: Outcome[Fighter]
    if isinstance(attacker, Card):
        result, rolled = stakes.resolve(attacker, _attempt(clash, gambit), clash.rules, roller)
        # The Test's own line would show how many dice a foe hides, so the one below stands in for it.
        rolled = replace(rolled, facts=rolled.facts[1:])
    else:
        result = wagers.roll(lay(clash, gambit), roller, "Test: Uncertainty, then Consequence", attacker.id)
        rolled = Outcome(replace(attacker, dice=swapped(attacker.dice, *result.dice)))
    tested = fact("lifedice/violence.tested", who=attacker.ref, result=result, long_odds=gambit.long_odds)
    seen = _as_players_see(result, clash)
    glimpsed = fact("lifedice/violence.glimpsed", who=attacker.ref, result=seen, long_odds=gambit.long_odds)
    clash = clash.told(*((tested,) if seen == result else (tested.to(GM), glimpsed.to(NOT_GM)))).after(rolled)
    if {die.id for die in result.dice}.isdisjoint(die.id for die in attacker.dice[-1:]):
        clash = lunge(clash, roller)
    return result, clash


def _as_players_see(result: Result, clash: Clash) -> Result:
    falls = result.falls
    if nature_hidden(clash.attacker):
        falls = tuple(replace(fall, target=replace(fall.target, under=None)) for fall in falls)
    if dice_hidden(clash.target):
        falls = tuple(replace(fall, target=replace(fall.target, over=None)) for fall in falls)
    if dice_hidden(clash.attacker):
        falls = tuple(replace(fall, dice=(), hits=()) for fall in falls)
    return replace(result, falls=falls)


def _succeed(clash: Clash, gambit: Gambit, roller: Roller) -> Clash:
    target = clash.target
    if gambit.trick:
        return tricks.land(clash, gambit.trick, roller)
    if gambit.aim is Aim.MAIM and gambit.part:
        return clash.after(wounds.wound(target, gambit.part, Severity.CRIPPLED, roller))
    if gambit.aim is Aim.MANEUVER:
        return clash.after(set_back(target))
    if isinstance(target, Card):
        return clash.after(defeat.fell(target))
    return clash.after(defeat.slay(clash.attacker, target, roller))
