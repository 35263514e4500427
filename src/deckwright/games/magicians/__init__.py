"""Magicians: Urban Fantasy: a blackjack-like Trait check, in which the deck is also your life."""
