from django.utils import timezone

from blackletter.accounts.models import Session, Throttle
from blackletter.housekeeping import daily


@daily
def clear_expired() -> None:
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    Throttle.objects.filter(until__lt=timezone.now()).delete()
