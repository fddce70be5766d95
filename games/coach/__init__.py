"""Perfect play, as far as it is common to all games: advice, tables, bots, review and lab."""
