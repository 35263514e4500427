"""Blackjack as in Gymnasium, whose environment tests our solvers."""
