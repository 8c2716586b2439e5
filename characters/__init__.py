"""Sheets, NPCs, creation and downtime."""
