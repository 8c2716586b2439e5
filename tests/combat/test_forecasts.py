import pytest
from playwright.sync_api import expect

from blackletter.content import fantasy as fantasy_content
from blackletter.content import lifedice as lifedice_content
from blackletter.rules.fantasy.npcs import Attack, Npc
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.rehearsal import FantasyRehearsal
from blackletter.rules.forecast import Setup, forecast
from blackletter.rules.lifedice import options
from blackletter.rules.lifedice.rehearsal import LifeDiceRehearsal
from blackletter.rules.plans import Line, Plan
from blackletter.rules.things import fresh
from characters.fantasy.sample import party as fantasy_party
from characters.lifedice.sample import party as lifedice_party


def test_a_duel_comes_out_as_arithmetic_says():
    # With no Wounds and Armour 3, each falls to half of all blows, so whoever strikes first wins 2 in 3.
    one, other = (
        Npc(name=name, max_wounds=0, base_armour=3, attacks=(Attack(name="Club"),)) for name in "AB"
    )
    result = forecast(
        Setup(FantasyRehearsal, (one,), (other,), HouseRules(), "party-first"), lambda n: n == 2000
    )
    assert result.won / 2000 == pytest.approx(2 / 3, abs=0.04)
    assert result.befell[one.id, "Down"] == 2000 - result.won
    assert sum(result.rounds) / 2000 == pytest.approx(4 / 3, abs=0.06)


@pytest.mark.parametrize(
    ("rehearsal", "party", "foes", "rules", "opening"),
    [
        (FantasyRehearsal, fantasy_party, fantasy_content.monsters, HouseRules(), "unclear"),
        (LifeDiceRehearsal, lifedice_party, lifedice_content.foes, options.HouseRules(), "foes"),
    ],
)
def test_every_shipped_foe_can_be_forecast_and_more_of_them_is_worse(rehearsal, party, foes, rules, opening):
    def wins(count):
        setups = (
            Setup(rehearsal, party(), tuple(fresh(foe) for _ in range(count)), rules, opening)
            for foe in foes()
        )
        return sum(forecast(setup, lambda n: n == 2).won for setup in setups)

    assert wins(1) > wins(6)


def test_the_gm_reads_a_forecast(server, browser, either_game):
    party, entry = {
        "blackletter": (fantasy_party, f"monsters:{fantasy_content.monsters()[0].id}"),
        "life-dice": (lifedice_party, f"foes:{lifedice_content.foes()[0].id}"),
    }[either_game.campaign.game]
    plan = either_game.put(Plan(name="The ford", lines=(Line(name="Foe", entry=entry, count=3),)))
    assert "no party" in either_game.gm.sees(f"forecast/{plan.id}")
    assert either_game.ann.client.get(f"{either_game.ann.url}forecast/{plan.id}").status_code == 404
    first = either_game.put(*party(), owner=either_game.ann)
    gm = either_game.gm.opens(browser, server, "encounters/")
    gm.get_by_role("button", name="Forecast").click()
    expect(gm.locator("#drawer")).to_contain_text("of the time, the party wins", timeout=30_000)
    expect(gm.locator("#drawer")).to_contain_text(first.name)
    assert gm.faults == []
