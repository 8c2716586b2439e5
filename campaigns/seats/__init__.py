"""Who sits at which table: starting a campaign, joining it, running it and ending it."""
