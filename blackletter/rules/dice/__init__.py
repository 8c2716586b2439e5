"""Rollers, dice notation and odds."""
