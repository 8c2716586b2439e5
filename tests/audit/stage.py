"""A game's sample campaign with real people in it, and something on every page."""

from dataclasses import MISSING, fields, replace
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from blackletter.rules.fantasy import story
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.lifedice import dawn, gambits, lifeline, pain, stakes
from blackletter.rules.lifedice.body import Part
from blackletter.rules.lifedice.dice import Die, DieKind
from blackletter.rules.lifedice.stakes import Stake
from blackletter.rules.things import Figure
from campaigns.games import GAMES, belongs
from campaigns.journal.notes import Note
from campaigns.models import Campaign, Seat
from campaigns.pipeline.running import changing
from campaigns.screens.prompts import PROMPTS
from campaigns.seats.samples import open_sample, sample_name
from characters.figures import Role, role
from tests.factories import UserFactory
from tests.tables import Group, Person

LONG = "Wolfeschlegelsteinhausenbergerdorff the Elder, Warden of the Ninefold Marches II"
LETTER = (
    "To whoever holds the ford: the toll is **doubled** from Lammas, and the Queen will hear no excuses.\n\n"
    "## Her terms\n\n- A penny a leg\n- Boots left on the bank\n\n> Burn this when you have read it."
)


class Stage(Group):
    """Ann and Bob sit in the sample's first two seats."""

    def __init__(self, slug):
        game = GAMES[slug]
        self.campaign = open_sample(UserFactory(username=f"greta-{slug}"), game, sample_name(game))
        seats = list(Seat.objects.filter(campaign=self.campaign).order_by("id"))
        self.gm, self.ann, self.bob = people = [Person(seat) for seat in seats[:3]]
        for person in people[1:]:
            person.seat.user = UserFactory()
            self.change_seat(person, user=person.seat.user)

    def cast(self, wanted):
        return [figure for figure in self.table.all(Figure) if role(figure) is wanted]

    def become_a_group(self):
        with changing(self.campaign.id):
            Campaign.objects.filter(id=self.campaign.id).update(purpose=Campaign.Purpose.GROUP)

    def note(self, person, name):
        person.do("note.new", name=name)
        return self.table.all(Note)[-1]

    def crowd(self):
        """An evening's clutter, under the longest names allowed."""
        gm, (*_, third, last) = self.gm, self.cast(Role.CHARACTER)
        gm.do("session.start")
        gm.do("screen.link", on=True)
        gm.do("campaign.rename", text=LONG, was=self.campaign.name)
        self.bob.do("seat.rename", text=LONG, was=self.bob.seat.name)
        gm.do("figure.rename", figure=last, text=LONG, was=last.name)
        gm.do("note.delete", note=self.note(gm, LONG))
        self.note(self.ann, LONG)
        self.letter = self.note(gm, "The Queen’s letter")
        gm.do("note.write", note=self.letter, text=LETTER, was="")
        gm.do("note.add_plate", note=self.letter, caption="The ford", image=_picture())
        gm.do("note.reveal", note=self.letter)
        for limit, topic in (("lines", "Harm to children"), ("lines", LONG), ("veils", "Torture")):
            self.ann.do("safety.add", limit=limit, topic=topic)
        for message in ("/r 4d6kh3 # for luck", "I do not trust that bridge.", "/w gm I pocket the key."):
            self.ann.do("talk", message=message)
        gm.do("import.read", text=f'Item,Price\nZither,1.200\n"{LONG}",2 gp\nZest,3')
        if self.table.slug == "blackletter":
            gm.do("fantasy.down", sheet=third)
            gm.do("fantasy.kill", sheet=last)
        else:
            gm.do("lifedice.set_dead", card=last, dead=True)

    def mustering(self):
        """A Fantasy spellcaster at the end of their lifepath."""
        caster = next(sheet for sheet in self.cast(Role.CHARACTER) if sheet.spells)
        return replace(caster, id="mustering", stage=story.Stage.MUSTERING)

    def questions(self):
        """One of every kind that the game can ask, put to Ann. A new field needs a value here."""
        hero, foe = self.cast(Role.CHARACTER)[0], self.cast(Role.NPC)[0]
        values = dict.fromkeys(("asks", "sheet", "card", "target", "caster", "proposer"), hero.id)
        values |= dict.fromkeys(("item_name", "text", "effect", "purpose"), "Cross the river")
        values |= {"npc": foe.id, "attacker": foe.id, "count": 2, "sides": 6, "damage": 2, "room": 2}
        values |= {"action": "talk", "form": "{}", "actor": "Ann", "falls": ()}
        values |= _fantasy_values(hero, foe) if self.table.slug == "blackletter" else _life_dice_values(hero)
        return [
            kind(
                **{f.name: values[f.name] for f in fields(kind) if f.default is f.default_factory is MISSING}
            )
            for kind, prompt in PROMPTS.items()
            if belongs(prompt.describe, self.table.game)
        ]


def _fantasy_values(hero, foe):
    return {"item_id": hero.items[0].id, "stat": Stat.STR, "trait": foe.traits[0].id}


def _life_dice_values(hero):
    return {
        "due": lifeline.Counts(soul=1, mind=1, flesh=1),
        "offered": lifeline.Counts(soul=1, mind=1),
        "morning": dawn.Morning(),
        "pool": hero.dice[0].pool,
        "condition": hero.boxes[0].condition,
        "die": Die(kind=DieKind.SPITE),
        "dice": (Die(face=2), Die(face=5)),
        "attempt": stakes.Attempt(
            placings=stakes.suggest(hero, dict.fromkeys(Stake, hero.dice[0].pool)), what="Cross the river"
        ),
        "blow": pain.Blow(face=4),
        "part": Part.HEAD,
        "gambit": gambits.Gambit(aim=gambits.Aim.KILL),
    }


def _picture():
    data = BytesIO()
    Image.radial_gradient("L").resize((480, 240)).save(data, "PNG")
    return SimpleUploadedFile("ford.png", data.getvalue())
