"""Tarot spread: the first draft of Tarot Academy, in which teams of three heroes fight."""
