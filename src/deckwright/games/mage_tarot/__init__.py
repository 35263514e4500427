"""Mage tarot: the draw-and-keep check of a role-playing game, made with a tarot deck."""
