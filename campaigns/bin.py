"""Where deleted things wait until they are restored or their time is up."""

from datetime import datetime, timedelta

from django.utils import timezone

from blackletter.server.housekeeping import daily
from campaigns.models import Piece, Submission
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import Region, View

KEPT_FOR = timedelta(days=30)
BIN: Region[[]] = Region()


def oldest_kept() -> datetime:
    return timezone.now() - KEPT_FOR


@page("deleted", "Recently deleted", menu=90)
def bin_page(view: View) -> Panel:
    return Panel("bin", "campaigns/bin.html").holding(shelves=BIN.fill(view))


@daily
def empty_bin() -> None:
    Piece.objects.filter(deleted_at__lt=oldest_kept()).delete()
    Submission.objects.filter(created_at__lt=oldest_kept()).delete()
