"""Export and import: a campaign or a character as one file."""
