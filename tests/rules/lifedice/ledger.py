"""Double entry for dice: what a fighter holds after a rule must be what they held, plus what the log says."""

from collections import Counter

from blackletter.rules.lifedice.card import Card, Condition
from blackletter.rules.lifedice.dice import DieKind
from blackletter.rules.outcome import NOT_GM

SPENT = (DieKind.SPITE, DieKind.LOVE)


def pieces(fighter):
    if not isinstance(fighter, Card):
        return fighter.dice
    return fighter.dice + fighter.liver + fighter.boxed + ((fighter.love,) if fighter.love else ())


def tally(dice):
    return Counter(str(die.pool or die.kind) for die in dice)


def entry(before, kind, data):
    """The dice that a fact about someone says came onto their card, and those that it says left."""
    match kind:
        case "day.woke":
            return tally(data["dice"]), tally(before.dice)
        case "line.seated":
            return tally(data["dice"]), tally(data["displaced"])
        case "day.craved":
            return {}, tally(filter(None, [data["pushed"]]))
        case "line.unseated":
            return {"marker": int(data["die"] in before.boxed)}, tally([data["die"]])
        case "harm.die_lost":
            return {}, tally([data["die"]])
        case "defeat.felled":
            return {}, tally(data["dice"])
        case "test.rolled" | "violence.tested":
            return {}, tally(die for die in data["result"].dice if die.kind in SPENT)
        case "violence.rolled":
            return {}, tally(die for die in data["dice"] if die.kind in SPENT)
        case "conditions.gained" | "conditions.exploded":
            return {} if data["die"] in before.dice else tally([data["die"]]), {}
        case "conditions.addressed":
            box = before.box(Condition(data["condition"].lower())).dice
            gone = [die for die in box if die.kind in ("life", "marker") and die not in data["dice"]]
            assert sum(die.kind == "life" for die in gone) == data["spare"]
            return {}, tally(gone)
        case "conditions.spite_discarded":
            return {}, {"spite": 1}
        case "conditions.exorcised":
            return {}, {"gm": 1}
        case "gear.cut_out":
            return {}, {"spite": data["spilt"]}
        case "spite.gained":
            return {"spite": 1}, {}
        case "hearts.filled":
            return {"love": 1}, {}
        case "harm.fattened":
            return {"life": data["count"]}, {}
    return {}, {}


def taken(before, kind, data):
    """The dice that a fact about someone else says were taken from them."""
    if kind == "defeat.killed":
        return tally(before.dice)
    if kind == "defeat.robbed" and data["what"] == "their Love":
        return {"love": 1}
    if kind == "defeat.robbed" and data["what"].endswith(" Spite"):
        return {"spite": int(data["what"].split()[0])}
    return {}


def audit(before, after, facts):
    expected = tally(pieces(before))
    told = [(each.kind.removeprefix("lifedice/"), each.data) for each in facts if each.audience != NOT_GM]
    for kind, data in told:
        if data.get("who") == before.ref:
            came, left = entry(before, kind, data)
            expected.update(came)
            expected.subtract(left)
        elif data.get("target") == before.ref:
            expected.subtract(taken(before, kind, data))
    assert tally(pieces(after)) == expected, [kind for kind, _ in told]
    ids = [die.id for die in pieces(after)]
    assert len(ids) == len(set(ids))
    if isinstance(after, Card):
        own = Counter(kind for kind, data in told if data.get("who") == before.ref)
        soured = sum(data.get("cause") == "damage" for _, data in told if data.get("who") == before.ref)
        assert own["harm.die_lost"] == soured
