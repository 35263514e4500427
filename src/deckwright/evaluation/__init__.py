"""Matches, tournaments, statistics, findings and the conformance suite."""
