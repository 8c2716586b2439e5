"""`./run test tests/formats/make_samples.py` writes a new format's samples. Released ones stay."""

from pathlib import Path

from blackletter.accounts.models import Session
from blackletter.rules.outcome import Fact
from blackletter.server import backups
from campaigns.games import GAMES
from campaigns.library.entries import shelve
from campaigns.library.shelves import shelves_of
from campaigns.pipeline.running import changing
from campaigns.state.kinds import FORMAT
from characters.figures import Role
from tests.audit.stage import Stage
from tests.campaigns.test_journal import upload
from tests.promises import test_every_action  # noqa: F401 - it registers the scenes of both games
from tests.promises.bot import Bot, Promise
from tests.promises.scenes import scenes_of, set_table
from tests.promises.world import World, trial


def facts_told_in(game, monkeypatch):
    """One of each kind that the bot's tour of every action brings about."""
    found = {}

    class Collecting(Promise):
        def done(self, step):
            found.update({told["kind"]: told for told in (step.entry.facts if step.entry else ())})
            return ()

    with trial(), monkeypatch.context() as patches:
        world = World(game, patches)
        set_table(world)
        bot = Bot(world, [Collecting])
        for lay in scenes_of(world.table.game):
            with bot.branch():
                bot.tour(lay(world))
    return [Fact(kind, told["data"]) for kind, told in sorted(found.items())]


def lived_in(game, facts):
    stage = Stage(game)
    stage.become_a_group()
    stage.crowd()
    stage.gm.do("figure.portrait", figure=stage.cast(Role.CHARACTER)[0], image=upload((8, 8)))
    for fact in facts:
        with changing(stage.campaign.id, stage.gm.seat.id) as play:
            play.rows_changed = False  # so that no rule acts on the fact again
            play.tell(fact)
    with changing(stage.campaign.id) as play:
        for shelf in shelves_of(play.table.game).values():
            shelve(play, shelf.name, shelf.shipped()[0])
    stage.gm.do("session.end")  # for undo to take back
    stage.put(*stage.questions())
    return stage


def test_writing_the_samples(transactional_db, monkeypatch):
    folder = Path(__file__).parent / str(FORMAT)
    folder.mkdir()
    for game in GAMES:
        stage = lived_in(game, facts_told_in(game, monkeypatch))
        hero = stage.cast(Role.CHARACTER)[0]
        for name, what in (("campaign", "campaign"), ("character", f"character/{hero.id}")):
            export = stage.gm.client.get(f"{stage.gm.url}export/{what}")
            assert export.status_code == 200
            (folder / f"{game}.{name}.zip").write_bytes(export.getvalue())
    Session.objects.all().delete()
    backups.back_up(folder / "backup.zip")
