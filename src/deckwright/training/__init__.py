"""Teaching agents to play."""
