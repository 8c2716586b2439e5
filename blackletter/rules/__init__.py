"""The games as pure Python: no Django, no database, no network."""
