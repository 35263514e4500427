"""One short file for each common kind of card game, written with the public kit alone."""
