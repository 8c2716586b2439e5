"""The rules of both games in our own words, with a search and exact odds. Nobody need sign in."""
