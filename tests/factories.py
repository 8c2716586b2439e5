import factory
from factory.django import DjangoModelFactory

from blackletter.accounts.models import User
from campaigns.models import Campaign, Seat


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = factory.Sequence(lambda n: f"The Long Winter {n}")
    game = "blackletter"


class SeatFactory(DjangoModelFactory):
    class Meta:
        model = Seat

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.Sequence(lambda n: f"Player {n}")
