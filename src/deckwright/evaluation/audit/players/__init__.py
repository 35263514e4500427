"""The stages that find players, challenge them and freeze the roster. Only these train."""
