"""Encounters, turns and attacks."""
