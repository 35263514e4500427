"""One function for each command. `deckwright` itself offers them all.

A game is a built-in id, a name from configs/, a rules file, a Python file or a `Game`. A player
is a bot's name, `search`, a bot file, a stored player's folder, `module:callable`, the callable
itself or a `Player`. Bad input raises `InputError`.
"""
