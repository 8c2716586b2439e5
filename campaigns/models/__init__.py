from campaigns.models.events import Event, Standing, Submission
from campaigns.models.tables import Campaign, Piece, Seat, new_token

__all__ = ["Campaign", "Event", "Piece", "Seat", "Standing", "Submission", "new_token"]
