"""The items, spells, foes and prompts that ship with the app, as TOML files under `data/`."""
