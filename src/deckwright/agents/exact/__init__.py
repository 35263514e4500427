"""Exact answers for small games, found from the rules alone."""
