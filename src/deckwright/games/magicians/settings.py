"""Magicians' settings."""

import re
from typing import Any, Literal, Self

import numpy as np
from pydantic import field_validator, model_validator

from deckwright.engine.records import record
from deckwright.engine.settings import Settings, setting

SUITS = ("clubs", "spades", "diamonds", "hearts")
TRAITS = ("tough", "cool", "quick", "charm", "spells")  # The first four have the suits in order.
PLAIN_CARDS, MC_RANKS, MOST_ALLIES = 52, 14, 3
FIRST_CARD = 3  # The actions before it are Stand and the two answers to a Push.
ODDS_SCALE = 1_000_000
MOST_CHECKS = 100_000

Trait = Literal["tough", "cool", "quick", "charm", "spells"]


class MagiciansSettings(Settings):
    level: int = setting(2, "What the player's face cards are worth, up to the cap.", 1, 20)
    tough: int = setting(4, 'The Tough score (clubs); 11 may be written "ace".', 2, 11)
    cool: int = setting(5, "The Cool score (spades).", 2, 11)
    quick: int = setting(6, "The Quick score (diamonds).", 2, 11)
    charm: int = setting(3, "The Charm score (hearts).", 2, 11)
    spells: int = setting(7, "The Spells score.", 2, 11)
    spell_suit: Literal["clubs", "spades", "diamonds", "hearts"] = setting(
        "spades", "The suit of Spells checks."
    )
    hand_limit: int = setting(5, "The player's full hand; the MC holds twice as many.", 1, 52)
    difficulty: int = setting(6, "What the MC's face cards and jokers are worth.", 1, 20)
    mc: Literal["random", "highest", "bluff", "player"] = setting(
        "random", 'How the MC chooses its cards. With "player" it is seat 1.'
    )
    suit_restriction: bool = setting(True, "Whether cards of other suits are capped by the trait.")
    life_force: bool = setting(True, "Whether losses come off the deck, until Taken Out.")
    fail_damage: int = setting(2, "Cards lost from the deck after a failure.", 0, 52)
    push_cost: int = setting(2, "Cards lost from the deck after an accepted Push.", 0, 52)
    spell_cost: int = setting(1, "More cards lost from the deck after a Spells check.", 0, 52)
    checks: int = setting(20, "Checks in a mission.", 1, 10_000)
    taken_out_penalty: float = setting(5.0, "The reward lost by being Taken Out.", 0, 10_000)
    bust_at: int = setting(0, "Over 0, a higher total than this fails: a patch to try.", 0, 100)
    lethal_damage: bool = setting(False, "Whether a loss that the deck cannot pay Takes Out.")
    jokers: int = setting(0, "Jokers in the player's deck.", 0, 2)
    opposed: float = setting(0.0, "The chance that a check is against a character.", 0, 1)
    npc_trait: int = setting(5, "That character's score in every trait.", 2, 11)
    npc_level: int = setting(4, "What that character's face cards are worth.", 1, 20)
    duel: bool = setting(False, "Whether two players make opposed checks against each other.")
    skills: tuple[Trait, ...] = setting((), "Traits in whose checks the player may draw a card.")
    allies: int = setting(0, "More characters, who take turns and may help.", 0, MOST_ALLIES)
    missions: int = setting(1, "Missions in an episode.", 1, 100)
    recovery: int = setting(15, "Discards shuffled back between missions.", 0, 54)
    # Python keeps this name for itself, so the field is declared by hand.
    __annotations__["class"] = Literal["none", "elementalist", "wizard", "augur"]
    vars()["class"] = setting("none", "The characters' class.")
    prepared: int = setting(3, "The most cards that a wizard prepares.", 0, 52)
    augury_bonus: int = setting(10, "What an augur adds by naming the top card.", 0, 100)

    @field_validator("skills", mode="before")
    @classmethod
    def _as_a_list(cls, skills: Any) -> Any:
        if not isinstance(skills, str | list | tuple):
            return skills
        words = re.findall(r"\w+", skills) if isinstance(skills, str) else map(str, skills)
        return sorted({word.strip().casefold() for word in words} - {"none"})

    @field_validator(*TRAITS, "npc_trait", mode="before")
    @classmethod
    def _ace_is_eleven(cls, score: Any) -> Any:
        return 11 if isinstance(score, str) and score.strip().casefold() == "ace" else score

    @model_validator(mode="after")
    def _can_combine(self) -> Self:
        for name in ("allies", "missions", "opposed", "mc"):
            if self.duel and getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(f"duel cannot combine with {name}. Unset one.")
        if self.checks * self.missions > MOST_CHECKS:
            raise ValueError(f"checks times missions is over the limit of {MOST_CHECKS:,}.")
        return self

    def has_class(self, name: str) -> bool:
        return bool(getattr(self, "class") == name)

    @property
    def deck_size(self) -> int:
        return PLAIN_CARDS + self.jokers

    @property
    def party_size(self) -> int:
        return 2 if self.duel else 1 + self.allies

    @property
    def seats(self) -> int:
        return 2 if self.duel or self.mc == "player" else 1

    def action_blocks(self) -> dict[str, int]:
        """How many actions of each kind follow the cards, in order."""
        return {
            "skill": bool(self.skills),
            "augury": self.has_class("augur"),
            "ready": self.has_class("wizard"),
            "element": PLAIN_CARDS * self.has_class("elementalist"),
            "help": self.deck_size * self.allies,
            "mc": MC_RANKS * (self.mc == "player"),
        }

    def derived(self) -> dict[str, Any]:
        blocks = self.action_blocks()
        starts = np.cumsum([FIRST_CARD + self.deck_size, *blocks.values()])[:-1]
        opposed = round(self.opposed * ODDS_SCALE)
        return {
            "trait_score": np.array([getattr(self, trait) for trait in TRAITS]),
            "trait_suit": np.array([*range(len(SUITS)), SUITS.index(self.spell_suit)]),
            "skilled": np.array([int(trait in self.skills) for trait in TRAITS]),
            "opposed_odds": np.array([ODDS_SCALE - opposed, opposed]),
            "first": np.array(tuple(starts), record(**dict.fromkeys(blocks, int))),
            "deck_size": self.deck_size,
            "party_size": self.party_size,
            "has_extras": any(blocks.values()),
            **{name: self.has_class(name) for name in ("elementalist", "wizard", "augur")},
        }
