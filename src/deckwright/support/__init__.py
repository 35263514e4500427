"""Plumbing that knows nothing about games: errors, files, tables and progress."""
