"""Fights in Blackletter Fantasy."""
