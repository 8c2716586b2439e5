"""A campaign as it stands at one version: its seats, things and latest log entries."""
