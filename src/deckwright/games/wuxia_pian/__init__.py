"""Wuxia Pian: a martial-arts duel in which played cards stay on the table."""
