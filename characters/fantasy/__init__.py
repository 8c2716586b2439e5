"""Blackletter Fantasy's sheets and downtime."""
