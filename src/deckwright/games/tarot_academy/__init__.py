"""Tarot Academy: a two-player duel of attack and defence, with hidden hands."""
