"""What an author's rules do with cards. A card is a number, which stands for all of its copies."""


def is_verb(function: object) -> bool:
    return str(getattr(function, "__module__", "")).startswith(f"{__name__}.")
