"""One module for each subcommand of `blackletter`; `blackletter.cli` says what they must define."""
