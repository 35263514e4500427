"""Why something was not tested, and why a verdict is open."""

from deckwright.evaluation.audit.findings.evidence import DISAGREEMENT, STILL_MOVING, TOO_WEAK
from deckwright.evaluation.audit.measuring.cards import FEWEST_CARDS
from deckwright.evaluation.audit.players.roster import MOST_SIDES
from deckwright.training.strategies.search import SIMPLE_LINES

REASONS = {
    "no-opponents": "Nobody plays against anybody.",
    "unequal-seats": "The seats have different roles.",
    "no-limit": "The rules have no limit on length to reach.",
    "no-lead": "The game does not say who leads.",
    "no-early-lead": "Almost no game had an early lead.",
    "no-choice": "The game never offers a choice.",
    "luck-decides": "Luck decides the game, so no strategy can matter.",
    "always-a-best-strategy": "With no opponents, a best strategy always exists and is no flaw.",
    "no-short-strategy": f"No strategy of {SIMPLE_LINES} lines was found that beats random play.",
    "no-mindless-strategy": "No short strategy that was found ignores the other side, skips a "
    "choice or abuses a limit.",
    "sides-never-meet": "The sides do not play against each other. To compare them, sweep the "
    "setting that chooses one.",
    "sides-cannot-be-drawn": f"To be compared, each side needs a deck, and there may be "
    f"{MOST_SIDES} at most.",
    "no-costs": "The game has no cards with a cost.",
    "too-few-cards": f"To tell what is usual takes {FEWEST_CARDS} cards that have a cost and "
    "can be measured.",
    "too-few-costs": "Too few of the cards that are bought differ in cost to tell what is usual.",
    "solved-market": "A solution cannot play on from a free card, which no real game has.",
    "not-drawn": "The card is never itself an option that a player could take or leave.",
    "out-of-reach": "No player could afford the card in the games that were sampled.",
    "always-bought": "Strong players buy it whenever they can, so a free copy changes nothing.",
    "not-bought": "No move buys the card, so it is not on the scale of the cards that are bought.",
    "not-swapped": "The card could not be swapped into an opening hand.",
    "meant-to-be-bad": "The card is meant to be bad.",
    "only-forced": "It is only ever the one legal option.",
    "only-after-poor-play": "It is offered only after poor play.",
    "never-an-option": "The rules never offer it as a choice.",
}

DOUBTS = {
    TOO_WEAK: "The players were too weak to show this. More effort may settle it.",
    STILL_MOVING: "The figure was still moving as the players improved. More effort may settle it.",
    DISAGREEMENT: "The separately trained players disagree. More effort may settle it.",
    "earlier-training": "A player from an earlier training gives another answer.",
    "no-exploiter": "No player was trained to beat it.",
    "weak-testers": "The trained players were too weak to test it.",
    "level-with-bots": "It does not clearly beat the other bots.",
    "dearer-cards-are-better": "It was not shown to beat the cards that cost more.",
    "bought-anyway": "Strong players buy it whenever they can, so a free copy changes nothing and "
    "this figure is too low. That is itself a sign that it is too cheap.",
    "ban-helps": "A ban helps the players, which shows that they have not learnt when to use it.",
    "often-chosen": "It is often chosen, so an opponent who knew of the ban might punish it.",
    "never-forced": "No player was made to use it.",
    "gains-when-forced": "Players who were made to use it did better.",
    "no-worse-when-forced": "Players who were made to use it were not shown to do worse.",
    "useful-once-owned": "The card may be useful once it is owned, so it may only be outclassed or "
    "too dear.",
}
