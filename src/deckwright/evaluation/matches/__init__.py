"""Matches and tournaments, on paired deals."""
