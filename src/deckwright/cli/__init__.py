"""The command line: thin commands over deckwright.api."""
