"""The eight skills, and the XP that buys them."""

from collections.abc import Iterable
from dataclasses import replace

from blackletter.rules.dice.rollers import Roll, Roller
from blackletter.rules.fantasy import gear, memory
from blackletter.rules.fantasy.items import Item, Kind, Place
from blackletter.rules.fantasy.ledger import capped
from blackletter.rules.fantasy.sheet import MAX_COUNT, MAX_LINES, Branch, Learning, Sheet, Skill, Training
from blackletter.rules.fantasy.story import Stage
from blackletter.rules.members import added, find, swapped, without
from blackletter.rules.outcome import Outcome, Refusal, fact

STUDY_DAYS = 90

COSTS = {
    Skill.WEAPON_TRAINING: 1,
    Skill.ARMOUR_TRAINING: 2,
    Skill.COMBAT_VETERAN: 3,
    Skill.CAUTIOUS_CASTING: 5,
    Skill.RECKLESS_CASTING: 5,
    Skill.ARCANE_SHIELD: 10,
    Skill.EDUCATION: 3,
    Skill.PREPARATION: 3,
}
SUBJECTS = {
    Skill.WEAPON_TRAINING: "a type of weapon",
    Skill.ARMOUR_TRAINING: "a type of armour",
    Skill.EDUCATION: "what to study",
}
_REPEATABLE = (Skill.COMBAT_VETERAN, *SUBJECTS)
_RIVALS = {Skill.CAUTIOUS_CASTING: Skill.RECKLESS_CASTING, Skill.RECKLESS_CASTING: Skill.CAUTIOUS_CASTING}


def cost(sheet: Sheet, skill: Skill) -> int:
    return 0 if sheet.stage is Stage.COPYING else COSTS[skill]


def obstacle(sheet: Sheet, skill: Skill) -> Refusal | None:
    """Why they cannot buy it now, whatever its subject."""
    if skill not in _REPEATABLE and sheet.ranks(skill):
        return Refusal("known", f"{sheet.name} has {skill.label} already.")
    if skill in _RIVALS and sheet.ranks(_RIVALS[skill]):
        return Refusal("rival", f"{skill.label} cannot go with {_RIVALS[skill].label}.")
    if cost(sheet, skill) > sheet.xp:
        return Refusal("no_xp", f"{skill.label} costs {COSTS[skill]} XP, and {sheet.name} has {sheet.xp}.")
    if skill is Skill.EDUCATION and sheet.memory_free < 1:
        return Refusal("no_memory", "Education needs a free Memory slot.")
    return None


def wanted_training(sheet: Sheet) -> list[tuple[Skill, str]]:
    """The skill and type for each weapon or armour that they carry untrained."""
    wanted = (
        (Skill.ARMOUR_TRAINING, item.armour_type)
        if item.kind is Kind.ARMOUR
        else (Skill.WEAPON_TRAINING, item.weapon_type)
        for item in sheet.carried
        if item.kind in (Kind.WEAPON, Kind.ARMOUR) and not sheet.trained_with(item)
    )
    return [(skill, subject) for skill, subject in dict.fromkeys(wanted) if subject]


def buy(sheet: Sheet, skill: Skill, subject: str = "", branch: Branch = Branch.FIELD) -> Outcome[Sheet]:
    if refusal := obstacle(sheet, skill):
        raise refusal
    subject = subject.strip() if skill in SUBJECTS else ""
    if skill in SUBJECTS and not subject:
        raise Refusal("no_subject", f"Name {SUBJECTS[skill]}.")
    if subject and sheet.has(skill, subject):
        raise Refusal("known", f"{sheet.name} has {skill.label} in {subject} already.")
    paid = cost(sheet, skill)
    after = replace(
        sheet,
        xp=sheet.xp - paid,
        skills=added(sheet.skills, Training(skill=skill, subject=subject), "skills", MAX_LINES),
    )
    after = replace(after, hp=after.hp + after.max_hp - sheet.max_hp)
    told = fact("fantasy/skills.bought", who=sheet.ref, skill=skill.label, subject=subject, xp=paid)
    if skill is not Skill.EDUCATION:
        return Outcome(after, (told,))
    days = STUDY_DAYS if sheet.stage is Stage.PLAYING else 0
    return memory.learn(after, Learning(name=subject, branch=branch, days_left=days)).preceded_by(told)


def unlearn(sheet: Sheet, training_id: str) -> Outcome[Sheet]:
    """Takes a purchase back, with its XP and any Learning that it brought."""
    training = find(sheet.skills, training_id, "skill")
    refund = cost(sheet, training.skill)
    studied = training.subject if training.skill is Skill.EDUCATION else None
    after = replace(
        sheet,
        skills=without(sheet.skills, training),
        xp=min(MAX_COUNT, sheet.xp + refund),
        learning=tuple(learning for learning in sheet.learning if learning.name != studied),
    )
    told = fact("fantasy/skills.unlearned", who=sheet.ref, skill=training.skill.label, xp=refund)
    return Outcome(capped(after), (told,))


def finish_study(sheet: Sheet, learning_id: str) -> Outcome[Sheet]:
    learning = replace(find(sheet.learning, learning_id, "Learning"), days_left=0)
    told = fact("fantasy/skills.learned", who=sheet.ref, what=learning.name, days=0)
    return Outcome(replace(sheet, learning=swapped(sheet.learning, learning)), (told,))


def prepare(sheet: Sheet, slots: int, roller: Roller) -> Outcome[Sheet]:
    """Each slot costs a day and 1d6 silver. It stops at the first die that the purse cannot cover."""
    if not sheet.has(Skill.PREPARATION):
        raise Refusal("unskilled", f"{sheet.name} does not have Preparation.")
    if slots > sheet.backpack_free:
        free = max(0, sheet.backpack_free)
        raise Refusal("no_room", f"That needs {slots} free in the Backpack, and {sheet.name} has {free}.")
    if not sheet.silver:
        raise Refusal("too_poor", f"{sheet.name} has no silver to prepare with.")
    faces = roller.roll(slots, 6, "Silver for Preparation", by=sheet.id).faces
    made = sum(sum(faces[: n + 1]) <= sheet.silver for n in range(slots))
    roll = Roll(6, faces, tuple(range(made, slots)))
    after = replace(sheet, silver=sheet.silver - roll.total)
    for _ in range(made):
        after = gear.receive(after, Item(name="Prepared slot", kind=Kind.PREPARED))
    return Outcome(
        after, (fact("fantasy/skills.prepared", who=sheet.ref, roll=roll, made=made, asked=slots),)
    )


def produce(sheet: Sheet, slot_id: str, entry: Item) -> Outcome[Sheet]:
    """A prepared slot turns out to have held this all along."""
    if sheet.item(slot_id).kind is not Kind.PREPARED:
        raise Refusal("not_prepared", "That is not a prepared slot.")
    if entry.uncommon:
        raise Refusal("uncommon", f"{entry.name} is uncommon; a prepared slot gives only common items.")
    after = sheet.with_item(replace(entry, id=slot_id, place=Place.BACKPACK))
    told = fact("fantasy/skills.produced", who=sheet.ref, item=entry.name)
    return Outcome(after, (told, *gear.load_news(sheet, after)))


def end_session(sheets: Iterable[Sheet]) -> Outcome[tuple[Sheet, ...]]:
    """1 XP to each who took part and lived."""
    survivors = tuple(replace(sheet, xp=min(MAX_COUNT, sheet.xp + 1)) for sheet in sheets if sheet.in_play)
    return Outcome(survivors, tuple(fact("fantasy/skills.survived", who=s.ref, xp=s.xp) for s in survivors))
