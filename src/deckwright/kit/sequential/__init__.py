"""Rules in the order of a rulebook, turned into the steps that the engine plays."""
