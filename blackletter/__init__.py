"""Blackletter: settings, routes, the command line and the rules of the games."""
