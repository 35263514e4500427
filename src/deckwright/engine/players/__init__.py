"""How the engine asks a player for a move, whether it is compiled or in Python."""
