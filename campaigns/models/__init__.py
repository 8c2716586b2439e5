from campaigns.models.events import Event, Standing, Submission
from campaigns.models.images import Image
from campaigns.models.library import LibraryEntry, ListImport
from campaigns.models.tables import Campaign, Piece, Seat, new_token

__all__ = [
    "Campaign",
    "Event",
    "Image",
    "LibraryEntry",
    "ListImport",
    "Piece",
    "Seat",
    "Standing",
    "Submission",
    "new_token",
]
