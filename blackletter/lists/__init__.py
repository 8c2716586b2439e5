"""Reads the lists that GMs bring from other games. Pure, and neutral between our two games."""
