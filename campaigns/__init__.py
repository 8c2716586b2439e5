"""Seats, the action pipeline, the log, undo and live pages."""
