"""The sample campaign's party. Each has lived a real lifepath, on dice that we chose."""

from dataclasses import dataclass, replace

from blackletter.content import fantasy as content
from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.fantasy import gear, lifepath, muster, skills
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet, Skill
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Fate, Stage
from blackletter.rules.members import find
from characters.fantasy.tables import tables


@dataclass(frozen=True)
class Life:
    name: str
    high: Stat
    low: Stat
    wagers: str  # each is a stat, its 3d6 and its years: "STR 554 3"
    fate: Fate  # taken if a wager brings a bane or a boon
    items: str  # wagers of no note give the first of these
    skills: tuple[tuple[Skill, str], ...]
    wounds_die: int
    spells: str = ""


LIVES = (
    Life(
        "Maud Harrow",
        Stat.STR,
        Stat.EDU,
        "STR 554 3, CON 643 2, DEX 432 4, CON 121 1, CON 553 2, STR 334 3",
        Fate.ENEMY,
        "bearded-axe mail-shirt heater-shield rations torches rope",
        ((Skill.WEAPON_TRAINING, "axe"), (Skill.ARMOUR_TRAINING, "mail"), (Skill.COMBAT_VETERAN, "")),
        5,
    ),
    Life(
        "Osric Vane",
        Stat.ATT,
        Stat.STR,
        "EDU 652 6, ATT 665 4, EDU 442 5, CON 322 3, EDU 544 6, DEX 531 2",
        Fate.BLESSING,
        "horn-lantern quarterstaff stockfish barbers-red prisoners-scroll",
        ((Skill.WEAPON_TRAINING, "club"), (Skill.CAUTIOUS_CASTING, "")),
        5,
        "bottled-thunder toad",
    ),
    Life(
        "Tamsin Pike",
        Stat.DEX,
        Stat.CHA,
        "DEX 644 2, STR 541 1, ATT 233 2, CON 451 3",
        Fate.ALLY,
        "hunting-bow lockpicks dagger leather-jack rations wire-snares",
        (
            (Skill.WEAPON_TRAINING, "bow"),
            (Skill.WEAPON_TRAINING, "dagger"),
            (Skill.ARMOUR_TRAINING, "leather"),
        ),
        4,
    ),
    Life(
        "Brother Anselm",
        Stat.EDU,
        Stat.DEX,
        "CON 553 5, CHA 666 4, STR 443 6, DEX 634 3, EDU 524 5",
        Fate.ALLY,
        "flanged-mace bandages buckler holy-water eel-pie tallow-candles",
        ((Skill.WEAPON_TRAINING, "mace"), (Skill.PREPARATION, "")),
        4,
    ),
)


def party() -> tuple[Sheet, ...]:
    return tuple(_lived(life) for life in LIVES)


def _lived(life: Life) -> Sheet:
    items = [find(content.items(), key, "item") for key in life.items.split()]
    spells = tuple(find(content.spells(), key, "spell") for key in life.spells.split())
    youth = Sheet(name=life.name, stage=Stage.YOUTH)
    sheet = lifepath.come_of_age(youth, life.high, life.low, ScriptedRoller(4, 3, life.wounds_die)).state
    for wager in life.wagers.split(", "):
        stat, faces, years = wager.split()
        lists = replace(tables(), common=(items[len(sheet.items)],))
        dice = ScriptedRoller(*map(int, faces + years))
        sheet = lifepath.wager(sheet, Stat(stat), HouseRules(), lists, dice).state
        if lifepath.open_fates(sheet):
            sheet = lifepath.settle(sheet, life.fate, lists, dice).state
    for item in items[len(sheet.items) :]:
        sheet = gear.gain(sheet, item).state
    sheet = muster.begin(sheet, replace(tables(), spells=spells), ScriptedRoller()).state
    for skill, subject in life.skills:
        sheet = skills.buy(sheet, skill, subject).state
    return muster.finish(muster.packed(sheet), tables(), ScriptedRoller(life.wounds_die)).state[0]
