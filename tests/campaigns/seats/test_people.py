from datetime import timedelta

import pytest
from django.utils import timezone

from blackletter.accounts.models import User
from campaigns.models import Campaign
from campaigns.seats.ending import clear_away
from campaigns.seats.house_rules import options_of
from tests.factories import CampaignFactory, SeatFactory, UserFactory


def test_players_see_no_invite_and_cannot_run_the_table(fantasy):
    for path in ("", "people/"):
        assert fantasy.campaign.invite not in fantasy.ann.sees(path)
    assert fantasy.campaign.invite not in fantasy.gm.sees(f"people/?as={fantasy.ann.seat.key}")
    for name in ("seat.remove", "seat.co_gm", "seat.return_link", "campaign.hand_over", "campaign.rename"):
        assert fantasy.ann.post(name, seat=fantasy.bob.seat.key, gm=True, text="Mine").status_code == 404
    assert fantasy.ann.refused("campaign.delete")["code"] == "not_keeper"


def test_a_removed_player_cannot_walk_back_in(fantasy):
    fantasy.gm.do("seat.remove", seat=fantasy.ann.seat.key)
    assert fantasy.ann.client.get(fantasy.ann.url).status_code == 404
    assert fantasy.ann.client.post(f"/join/{fantasy.campaign.invite}/", {"name": "Ann"}).status_code == 404
    assert fantasy.gm.refused("seat.remove", seat=fantasy.ann.seat.key)["code"] == "gone"


def test_a_co_gm_runs_the_table_but_cannot_take_it(fantasy):
    fantasy.gm.do("seat.co_gm", seat=fantasy.ann.seat.key, gm=True)
    fantasy.ann.do("seat.remove", seat=fantasy.bob.seat.key)
    for name in ("seat.remove", "seat.co_gm", "seat.return_link", "campaign.hand_over", "campaign.delete"):
        assert fantasy.ann.refused(name, seat=fantasy.gm.seat.key, gm=False)["code"] == "not_keeper"
    fantasy.gm.do("seat.co_gm", seat=fantasy.ann.seat.key, gm=False)
    assert fantasy.ann.post("campaign.renew_invite").status_code == 404


def test_the_keeper_hands_over_before_leaving(fantasy):
    for name in ("seat.leave", "seat.step_down"):
        assert fantasy.gm.refused(name)["code"] == "keeper"
    fantasy.gm.do("campaign.hand_over", seat=fantasy.bob.seat.key)
    assert fantasy.gm.refused("campaign.delete")["code"] == "not_keeper"
    fantasy.gm.do("seat.step_down")
    fantasy.gm.do("seat.leave")
    assert [(seat.name, seat.gm) for seat in fantasy.table.sitting] == [("Ann", False), ("Bob", True)]


def test_names_and_dice_are_each_persons_own(fantasy):
    fantasy.ann.do("seat.rename", text="Annie", was="Ann")
    fantasy.ann.do("seat.real_dice", real=True)
    fantasy.gm.do("campaign.rename", text="Thaw", was=fantasy.campaign.name)
    assert fantasy.bob.refused("seat.rename", text="annie", was="Bob")["code"] == "name_taken"
    assert (
        fantasy.gm.refused("campaign.rename", text="Frost", was=fantasy.campaign.name)["code"] == "conflict"
    )
    seat = fantasy.table.seat(fantasy.ann.seat.key)
    assert (seat.name, seat.real_dice, fantasy.table.name) == ("Annie", True, "Thaw")


def test_every_house_rule_can_be_set_to_each_of_its_choices(either_game):
    game = either_game.table.game
    for name, option in options_of(game).items():
        assert option.label in either_game.ann.sees("house-rules/")
        for value in option.choices:
            either_game.gm.do("house_rules.set", option=name, value=str(value))
            assert getattr(either_game.table.one(game.house_rules), name) == value
        assert either_game.gm.refused("house_rules.set", option=name, value="999")["code"] == "invalid"
    assert either_game.gm.refused("house_rules.set", option="id", value="1")["code"] == "invalid"
    assert "house_rules.set" in either_game.gm.sees("house-rules/")
    assert either_game.ann.post("house_rules.set", option=name, value=str(value)).status_code == 404


def test_only_the_keeper_restores_a_deleted_campaign(fantasy):
    restore = f"/restore/{fantasy.campaign.key}/"
    fantasy.gm.do("campaign.delete")
    assert fantasy.ann.client.get(fantasy.ann.url).status_code == 404
    assert restore not in fantasy.ann.client.get("/").text
    assert fantasy.ann.client.post(restore).status_code == 404
    assert restore in fantasy.gm.client.get("/").text
    fantasy.gm.client.post(restore)
    assert fantasy.campaign.name in fantasy.ann.sees()


@pytest.mark.django_db
def test_housekeeping_takes_only_what_no_one_will_come_back_for(client):
    def ago(days):
        return timezone.now() - timedelta(days=days)

    def private(user):
        return SeatFactory(
            campaign=CampaignFactory(purpose="private", active_at=ago(300)), user=user
        ).campaign

    guest = UserFactory(created=ago(300))
    client.force_login(guest)
    kept = {
        CampaignFactory(active_at=ago(900)),
        CampaignFactory(deleted_at=ago(29)),
        CampaignFactory(purpose="sample", active_at=ago(13)),
        private(guest),
        private(UserFactory(username="ann")),
    }
    CampaignFactory(deleted_at=ago(31))
    CampaignFactory(purpose="sample", active_at=ago(15))
    private(UserFactory(created=ago(400)))
    others = {UserFactory(), UserFactory(username="bob", created=ago(900))}
    clear_away()
    assert set(Campaign.objects.all()) == kept
    assert set(User.objects.all()) == {guest, User.objects.get(username="ann"), *others}
