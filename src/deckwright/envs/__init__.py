"""Adapters: Gymnasium, its vector interface, and Stable-Baselines3."""
