import pytest

from blackletter.rules.fantasy.npcs import Npc, Trait
from blackletter.rules.lifedice.foes import Foe
from blackletter.site.assets import stylesheet
from tests.rules.fantasy.sheets import SheetFactory
from tests.rules.lifedice.cards import card


def status(person, what):
    return person.client.get(f"{person.url}print/{what}").status_code


def test_a_player_prints_their_own_and_only_a_gm_prints_foes(either_game):
    group, fantasy = either_game, either_game.campaign.game == "blackletter"
    hero = group.put((SheetFactory if fantasy else card)(name="<b>Hero</b>"), owner=group.ann)
    foe = group.put((Npc if fantasy else Foe)(name="Gallowglass"), owner=group.bob)
    for what, allowed in (
        (hero.id, "gm ann"),
        ("party", "gm ann"),
        (foe.id, "gm"),
        ("foes", "gm"),
        ("blank", "gm ann bob"),
        ("nobody", ""),
    ):
        for name in ("gm", "ann", "bob"):
            assert status(getattr(group, name), what) == (200 if name in allowed.split() else 404)
    assert "&lt;b&gt;Hero" in group.ann.sees("print/party")
    assert "<b>Hero" not in group.ann.sees("print/party")
    assert f"print/{hero.id}" in group.ann.sees()
    assert f"print/{hero.id}" in group.ann.sees("keep/")
    assert f"print/{foe.id}" in group.gm.sees("keep/")
    assert "print/" + foe.id not in group.bob.sees("keep/") + group.bob.sees(f"?sheet={foe.id}")


def test_a_retainers_card_keeps_the_gms_secrets(fantasy):
    sheet = fantasy.put(SheetFactory(), owner=fantasy.ann)
    traits = (Trait(name="Loyal"), Trait(name="Werewolf", hidden=True, armour=2))
    porter = Npc(name="Porter", employer=sheet.id, traits=traits, tactics="Bolts at moonrise")
    fantasy.put(porter, owner=fantasy.ann)
    fantasy.put(Npc(name="Shadow", employer=sheet.id, hidden=True))
    for what in (porter.id, "retainers"):
        theirs, gms = fantasy.ann.sees(f"print/{what}"), fantasy.gm.sees(f"print/{what}")
        assert "Loyal" in theirs
        assert "Armour</span><b>2</b>" in theirs
        for secret in ("Werewolf", "moonrise"):
            assert secret in gms
            assert secret not in theirs
    assert "Shadow" not in fantasy.ann.sees("print/party") + fantasy.ann.sees("print/retainers")


@pytest.mark.parametrize("game", ["blackletter", "life-dice"])
def test_the_reference_leads_to_paper_whose_styles_stay_out_of_the_bundle(client, game):
    for path in (f"/rules/{game}/summary/", f"/rules/{game}/blank/"):
        assert path in client.get(f"/rules/{game}/").text
        assert client.get(path).status_code == 200
        assert client.get(path.replace(game, "chess")).status_code == 404
    assert ".foolscap" not in client.get(stylesheet(game)).text
