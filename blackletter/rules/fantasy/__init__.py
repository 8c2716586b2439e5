"""The rules of Blackletter Fantasy."""
