"""The game contract, chance, cards, and playing many games at once."""
