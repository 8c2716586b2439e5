"""The one way in which a campaign changes."""
