"""Magicians' settings."""

import re
from typing import Any, Literal, Self

import numpy as np
from pydantic import field_validator, model_validator

from deckwright.kit import NOBODY, Settings, setting

SUITS = ("clubs", "spades", "diamonds", "hearts")
TRAITS = ("tough", "cool", "quick", "charm", "spells")  # The first four have the suits in order.
PLAIN_CARDS, MC_RANKS, MOST_ALLIES = 52, 14, 3
LOWEST_SCORE, HIGHEST_SCORE, HIGHEST_CAP = 2, 11, 11
JACK, ACE, JOKER = 11, 14, 15  # Ranks.
MOST_KINDS = PLAIN_CARDS + 2 + MC_RANKS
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
    separate_allies: bool = setting(False, "Whether each character of a party is its own player.")
    trait_points: int = setting(
        0, "From 10 to 55, the points that buy a character's traits.", 0, 55
    )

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
        if self.has_a_party_of_players and self.mc == "player":
            raise ValueError('separate_allies cannot combine with mc = "player". Unset one.')
        if 0 < self.trait_points < (least := len(TRAITS) * LOWEST_SCORE):
            raise ValueError(f"trait_points should be 0, or at least {least} for the five traits.")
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
    def has_a_party_of_players(self) -> bool:
        return self.separate_allies and self.allies > 0

    @property
    def has_two_sides(self) -> bool:
        return self.duel or self.mc == "player"

    @property
    def seats(self) -> int:
        if self.has_a_party_of_players:
            return self.party_size
        return 2 if self.has_two_sides else 1

    @property
    def has_extras(self) -> bool:
        """Whether anything is ever chosen besides Hit, Stand, a Push and the traits."""
        return bool(self.has_two_sides or self.skills or self.allies or not self.has_class("none"))

    def characters(self) -> dict[str, int]:
        """The seat that plays each. The MC comes after the party."""
        if self.duel:
            return {"the first player": 0, "the second player": 1}
        names = (
            [f"character {n + 1}" for n in range(self.party_size)]
            if self.allies
            else ["the player"]
        )
        party = {name: n if self.separate_allies else 0 for n, name in enumerate(names)}
        return party | {"the MC": 1 if self.mc == "player" else NOBODY}

    def derived(self) -> dict[str, Any]:
        opposed, seats = round(self.opposed * ODDS_SCALE), [*self.characters().values()]
        mc_worths = np.zeros((2, MOST_KINDS), np.int64)
        for is_opposed, face in enumerate((self.difficulty, self.npc_level)):
            mc_worths[is_opposed, self.deck_size :][:MC_RANKS] = (
                *range(2, 11),
                *[face] * 3,
                11,
                face,
            )
        return {
            "trait_score": np.array([getattr(self, trait) for trait in TRAITS]),
            "trait_suit": np.array([*range(len(SUITS)), SUITS.index(self.spell_suit)]),
            "skilled": np.array([int(trait in self.skills) for trait in TRAITS]),
            "opposed_odds": np.array([ODDS_SCALE - opposed, opposed]),
            "mc_worth": mc_worths,  # By whether the check is opposed, and by card.
            "mc_lowness": -mc_worths,
            "seat_of": np.array([*seats, *[NOBODY] * (MOST_ALLIES + 2 - len(seats))]),
            "deck_size": self.deck_size,
            "party_size": self.party_size,
            "helpers": 0 if self.separate_allies else self.allies,  # Those that the seat plays too.
            "is_a_party": self.has_a_party_of_players,
            "has_extras": self.has_extras,
            **{name: self.has_class(name) for name in ("elementalist", "wizard", "augur")},
        }
