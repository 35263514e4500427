"""Whether a game's rules keep the contract, and which line breaks it."""
