"""Campaigns to measure. Each is played into being by the real pipeline, and then aged or copied by SQL."""

from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import cycle, islice

from django.db import connection
from django.db.models import F

from blackletter.accounts.models import Session, User
from blackletter.rules.things import Figure, fresh
from campaigns.library.entries import add_rows, shipped, written
from campaigns.library.shelves import shelves_of
from campaigns.models import Campaign, Event, LibraryEntry, Piece, Seat
from campaigns.pipeline.running import changing
from campaigns.seats import samples
from campaigns.state.loading import load
from campaigns.state.sessions import Sessions
from characters.figures import Role, role
from combat import scene
from combat.foes import enlist, introduce
from combat.games import combat_of
from tests.factories import CampaignFactory, SeatFactory
from tests.tables import Person

PLAYERS = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
CHARACTERS, FOES, LIBRARY_ENTRIES, LOG_ENTRIES, SESSIONS, OTHER_CAMPAIGNS = 12, 40, 2000, 100_000, 250, 1000
CHATTER = ("Does the bridge look safe?", "/r 2d6+1", "I search the bodies.", "/r d20", "We camp here.")


@dataclass
class Party:
    """A GM and six players, in the middle of their game's sample fight."""

    campaign: Campaign
    gm: Person
    players: list[Person]

    @property
    def url(self):
        return self.gm.url

    @property
    def table(self):
        return load(self.campaign.id)

    def character(self, player):
        return [each for each, seat in characters(self.table) if seat == player.seat.id and not each.dead][-1]

    def gain(self, player):
        """An action and its fields. It gives a coin, so that the sheet is one that has never been drawn."""
        who = self.character(player).id
        if self.campaign.game == "blackletter":
            return "fantasy.silver", {"sheet": who, "amount": 1}
        return "lifedice.gold", {"card": who, "by": 1}


def session_of(person):
    return person.client.cookies["sessionid"].value


def characters(table):
    figures = [each for each in table.all(Figure) if role(each) is Role.CHARACTER]
    return [(each, table.pieces[each.id].seat_id) for each in figures]


def new_party(game):
    campaign = CampaignFactory(game=game)
    gm = Person(SeatFactory(campaign=campaign, name="Greta", gm=True, user__username=f"gm{campaign.id}"))
    party = Party(campaign, gm, [Person(SeatFactory(campaign=campaign, name=name)) for name in PLAYERS])
    with changing(campaign.id, gm.seat.id) as play:
        samples._SAMPLES[samples.sample_name(play.table.game)](play)
        cast = [each for each, _ in characters(play.table)]
        cast += [replace(fresh(each), name=f"Cousin {each.name}") for each in cast[:2]]
        play.put(*cast)
        for player, character in zip(party.players, cast, strict=True):
            seat = play.table.seats[player.seat.id]
            for each in play.table.all(Figure):
                if character.id in (each.id, getattr(each, "employer", None)):
                    play.hand_over(each, seat)
    with changing(campaign.id):
        Seat.objects.filter(campaign=campaign, user=None).delete()  # the sample's imaginary players
    for player, message in zip(party.players * 2, cycle(CHATTER)):
        action, fields = party.gain(player)
        player.do(action, **fields)
        player.do("talk", message=message)
    gm.do("screen.link", on=True)
    return party


def age(campaign, gm):
    """Years go by. It comes to hold 12 characters and 40 foes, the new ones in the graveyard or waiting
    outside the fight, with a long log and a full library. Gives the keys of the new figures."""
    with changing(campaign.id, gm.seat.id) as play:
        table, living = play.table, characters(play.table)
        for each, seat in islice(cycle(living), CHARACTERS - len(living)):
            play.put(replace(fresh(each), name=f"Old {each.name[:30]}", dead=True), owner=table.seats[seat])
        foes = shipped(shelves_of(table.game)[combat_of(table).shelf]).values()
        wanted = FOES - sum(role(each) is Role.NPC for each in table.all(Figure))
        introduce(play, [fresh(each.thing) for each in islice(cycle(foes), wanted)])
        play.put(replace(table.one(Sessions), number=SESSIONS))
        _stock_library(table)
        play.facts.clear()
    _lengthen_log(campaign.id)
    return play.table.pieces.keys() - play.before.pieces.keys()


def crowd(party):
    """All twelve characters and all 40 foes in one fight."""
    with changing(party.campaign.id, party.gm.seat.id) as play:
        for each, _ in characters(play.table):
            if each.dead:
                play.put(replace(each, dead=False))
        enlist(play, recurring=scene.offstage(play.table))


def _stock_library(table):
    stock = [
        (shelf, each.thing) for shelf in shelves_of(table.game).values() for each in shipped(shelf).values()
    ]
    stock = [(shelf, thing) for shelf, thing in stock if hasattr(thing, "name")]
    rows = [
        written(LibraryEntry(campaign_id=table.id), shelf, replace(thing, name=f"{thing.name[:30]} {number}"))
        for number, (shelf, thing) in enumerate(islice(cycle(stock), LIBRARY_ENTRIES))
    ]
    add_rows(table.id, rows)
    LibraryEntry.objects.filter(id__in=[row.id for row in rows]).update(id=-F("id"))  # see recordings.py


def sql(statement, *values):
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


def copy(model, rest, **changed):
    """Insert a copy of each row `old` that `rest` selects, with these columns computed afresh."""
    table = model._meta.db_table
    columns = [
        each.column for each in model._meta.concrete_fields if each.column in changed or not each.primary_key
    ]
    values = ", ".join(changed.get(name, f'old."{name}"') for name in columns)
    names = ", ".join(f'"{name}"' for name in columns)
    sql(f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} old {rest}")


def _lengthen_log(campaign):
    """The older entries are numbered below zero, so that those that were played keep their numbers."""
    played = Event.objects.filter(campaign_id=campaign).count()
    Event.objects.filter(campaign_id=campaign).update(session=SESSIONS)
    copy(
        Event,
        f"JOIN generate_series({played - LOG_ENTRIES}, -1) n ON old.number = 1 + mod(-n, {played})"
        f" WHERE campaign_id = {campaign} ORDER BY n",
        number="n",
        key="left(md5(n::text), 12)",
        session=f"{SESSIONS} + (n - {played}) * {SESSIONS} / {LOG_ENTRIES}",
    )
    with changing(campaign):
        pass  # a new version, so that no process keeps the short log


def copy_party(party, times):
    """Other people's campaigns. Each has ids of its own above the originals', and its own signed-in users."""
    original = party.campaign.id
    first = 1000 * (1 + sql("SELECT max(id) / 1000 FROM campaigns_campaign")[0][0])
    copies = f"CROSS JOIN generate_series({first}, {first + times - 1}) n"
    its, its_users = (
        f"{copies} WHERE campaign_id = {original}",
        f"(SELECT user_id FROM campaigns_seat WHERE campaign_id = {original})",
    )
    unique = {name: f"md5(n || '{name}')" for name in ("key", "invite", "version")}
    copy(Campaign, f"{copies} WHERE id = {original}", id="n", screen="NULL", **unique)
    copy(User, f"{copies} WHERE id IN {its_users}", id="n * 1000 + old.id", username="NULL")
    copy(
        Session,
        f"{copies} WHERE user_id IN {its_users}",
        session_key="md5(n || session_key)",
        user_id="n * 1000 + user_id",
    )
    copy(Seat, its, id="n * 1000 + old.id", campaign_id="n", user_id="n * 1000 + user_id")
    own = {"campaign_id": "n", "seat_id": "n * 1000 + seat_id"}
    copy(Piece, its, **own, revision="md5(n || revision)")
    copy(Event, its, **own, search=f"replace(search::text, '''{original}/', '''' || n || '/')::tsvector")
    return range(first, first + times)


@contextmanager
def in_bulk():
    """The search index is quicker to build afterwards than to keep up."""
    index = next(each for each in Event._meta.indexes if each.name == "event_search")
    with connection.schema_editor() as editor:
        editor.remove_index(Event, index)
    sql("SET maintenance_work_mem = '512MB'")
    yield
    with connection.schema_editor() as editor:
        editor.add_index(Event, index)
    sql("VACUUM ANALYZE")
    sql("CHECKPOINT")
