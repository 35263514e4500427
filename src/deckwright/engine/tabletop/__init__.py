"""The places on a table, the cards in them, and what each seat knows of those."""
