"""Is there an option that nobody would miss?

A cost is counted over the games in which the option comes up, so a rare one is not dead for that.
"""

import functools
from collections.abc import Sequence

import numpy as np

from deckwright.agents.exact.solver import Solver
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.interventions import FORCED, OFFERED, TAKEN, Watched, play_watched
from deckwright.engine.levers import by_rank
from deckwright.engine.player import Lineup, Player
from deckwright.engine.table import Table
from deckwright.evaluation.arena import Question
from deckwright.evaluation.findings.evidence import Finding, Verdict, if_under, judged, untested
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.pool import EXPLOITABILITY
from deckwright.evaluation.statistics import Estimate, Tally
from deckwright.evaluation.units import points

SHARE_FOR_WATCHING, SHARE_FOR_BANS = 0.3, 0.3
OFTEN = 0.2  # An option that is chosen more often may be there to keep the opponent guessing.
RETRAINED_UNDER = 0.05


def option_groups(game: Game) -> dict[str, list[int]]:
    grouping, copies = game.definition.option_groups, dict[str, list[str]]()
    for name, action in zip(game.option_names, game.action_names, strict=True):
        copies.setdefault(name, []).append(action)
    kinds = grouping(game.settings, list(copies)) if grouping else by_rank(copies)
    groups = {
        group: [each for name in names for each in copies[name]] for group, names in kinds.items()
    }
    in_play = {*game.definition.cards(Table(game).state, game.rules)}
    # Where a game lists its cards by name, one that the settings leave in the box is no option.
    boxed = (
        game.card_faces.keys() - in_play if in_play and in_play <= game.card_faces.keys() else set()
    )
    return {
        name: [game.action(each) for each in names]
        for name, names in groups.items()
        if {*names} - boxed
    }


def bans_in(lab: Lab) -> "Bans":
    """The same one each time, so that a claim and a finding agree."""
    return lab.arena.once("bans", lambda seed: Bans(lab))


class Bans:
    def __init__(self, lab: Lab) -> None:
        self._lab, self._game, game = lab, lab.game, lab.game
        self.groups = option_groups(game)
        self._solved_cost = functools.cache(self._solve_without)
        self._seed, self._retrained = derive_seed(lab.pool.seed, "bans"), dict[str, Estimate]()
        self._blocks: list[Watched] = []

    def findings(self) -> list[Finding]:
        margin, lab = self._lab.margins.dead_option / 100, self._lab
        tested = [name for name in self.groups if self._came_up(name)]
        lab.arena.settle(
            [Question(functools.partial(self.cost, name), [margin]) for name in tested]
        )
        close = [
            name
            for name in tested
            if margin < self.cost(name).low and self.cost(name).mean < RETRAINED_UNDER
        ]
        if not lab.pool.solver:
            for name in sorted(close, key=lambda name: self.cost(name).mean)[
                : lab.effort.retrained_bans
            ]:
                self._retrain(name)
        return [self._judge(name, margin) for name in self.groups]

    def chosen(self, name: str) -> Estimate:
        """How often the strongest takes it when it is one of several options."""
        watched, actions = self._watched(1), self.groups[name]
        offers, takes = watched.offers[actions].sum(), watched.takes[actions].sum()
        share, games = takes / max(offers, 1), max((self._uses(watched, name) >= OFFERED).sum(), 1)
        # Decisions in one game are alike, so the interval counts games.
        return Tally(games, share, games * share * (1 - share)).estimate(
            (0, 1), self._lab.arena.family
        )

    def cost(self, name: str) -> Estimate:
        if name in self._retrained:
            return self._retrained[name]
        if self._lab.pool.solver and not self._game.merging:
            return self._solved_cost(name)
        lab, work = self._lab, SHARE_FOR_BANS * self._lab.effort.work / len(self.groups)
        return lab.arena.trial(
            ("ban", name),
            lambda games, seed: self._replayed_cost(name, games),
            lambda: lab.size(self._game, [lab.pool.strongest], work),
        )

    @functools.cached_property
    def _block(self) -> int:
        lab = self._lab
        return lab.size(self._game, [lab.pool.strongest], SHARE_FOR_WATCHING * lab.effort.work)[0]

    def _play(self, game: Game, players: Sequence[Player], deals: np.ndarray) -> Watched:
        return play_watched(game, Lineup(game, players), self._seed, deals, self._lab.threads)

    def _watched(self, games: int) -> Watched:
        """At least this many games of the strongest against itself, which every ban shares."""
        while len(self._blocks) * self._block < games:
            deals = np.arange(self._block) + len(self._blocks) * self._block
            self._blocks.append(self._play(self._game, [self._lab.pool.strongest], deals))
        rewards, displaced, uses, offers, takes = zip(*self._blocks, strict=True)
        return Watched(
            np.concatenate(rewards),
            np.concatenate(displaced),
            np.concatenate(uses),
            np.sum(offers, 0),
            np.sum(takes, 0),
        )

    @functools.cached_property
    def _at_random(self) -> Watched:
        return self._play(self._game, [self._lab.pool.random], np.arange(max(self._block, 2_000)))

    def _uses(self, noted: Watched, name: str) -> np.ndarray:
        return np.asarray(noted.uses[:, self.groups[name]].max(1))

    def _came_up(self, name: str) -> float:
        watched = [
            self._watched(1),
            *[self._at_random] * bool(self._lab.pool.solver and not self._game.merging),
        ]
        return max(float((self._uses(each, name) >= OFFERED).mean()) for each in watched)

    def _banned_rewards(
        self, name: str, players: Sequence[Player], deals: np.ndarray
    ) -> np.ndarray:
        rewards = np.zeros(len(deals))
        for seat in range(self._game.seats):
            game = self._game.banning(*[()] * seat, self.groups[name])
            here = deals % self._game.seats == seat
            rewards[here] = self._play(game, players, deals[here]).rewards
        return rewards

    def _replayed_cost(self, name: str, games: int) -> Estimate:
        """Only games in which it was taken can change, so only those are played again."""
        watched = self._watched(games)
        uses = self._uses(watched, name)
        taken = np.flatnonzero(uses == TAKEN)
        counted = taken[games] if len(taken) > games else len(uses)
        taken, losses = taken[:games], np.zeros(counted)
        losses[taken] = watched.rewards[taken] - self._banned_rewards(
            name, [self._lab.pool.strongest], taken
        )
        return self._lab.in_points(losses[uses[:counted] >= OFFERED])

    def _solve_without(self, name: str) -> Estimate:
        """Both players adapt perfectly."""
        lab, losses, errors = self._lab, [], []
        assert lab.pool.solver is not None
        target = EXPLOITABILITY * (lab.pool.stakes or 1)
        for seat in range(self._game.seats):
            banned = Solver(self._game.banning(*[()] * seat, self.groups[name])).solve(target)[1]
            losses.append((lab.pool.solved.value - banned.value) * (1 - 2 * seat))
            errors.append(2 * (lab.pool.solved.exploitability + banned.exploitability))
        loss = max(float(np.mean(losses)), 0) / self._came_up(name)
        error = np.mean(errors) / self._came_up(name)
        cost = Estimate(mean=loss, low=max(loss - error, 0), high=loss + error)
        return cost * (0.5 / (lab.pool.stakes or 1)) if lab.duel else cost / lab.span()

    def _retrain(self, name: str) -> None:
        """A twin that trains as long without the ban keeps mere practice out of the result."""
        lab, pool, actions = self._lab, self._lab.pool, self.groups[name]
        deals = np.arange(4 * self._block) + 10**9
        game = self._game.banning(*[actions] * self._game.seats)
        adapted = [pool.adapted(game, f"without {name}"), pool.strongest]
        practised = self._play(self._game, [pool.exploiter(pool.strongest), pool.strongest], deals)
        losses = practised.rewards - self._banned_rewards(name, adapted, deals)
        cost = lab.in_points(losses) * (1 / self._came_up(name))
        if cost.high < self.cost(name).low:  # Otherwise it has not been shown to adapt any better.
            self._retrained[name] = cost

    def _judge(self, name: str, margin: float) -> Finding:
        lab, topic = self._lab, f"dead-option {name}"
        if not self._came_up(name):
            reached = max(
                self._uses(each, name).max() for each in (self._watched(1), self._at_random)
            )
            if reached >= FORCED:
                why = (
                    "only ever the one legal option"
                    if reached == FORCED
                    else "offered only after poor play"
                )
                return untested("dead-option", name, f"`{name}` is {why}.", topic)
            games = len(self._watched(1).rewards) + len(self._at_random.rewards)
            share = Tally(games).estimate((0, 1), lab.arena.family)
            return judged(
                "dead-option",
                name,
                if_under(share, margin),
                share,
                measure="games in which it is offered",
                margins=[margin],
                summary=f"`{name}` is never available: it was not once legal in {games:,} games.",
                advice="Look at its cost and conditions, and at whether any deck holds it.",
                topic=topic,
            )
        cost, chosen = self.cost(name), self.chosen(name).mean
        verdict: Verdict = if_under(cost, margin)
        notes = []
        if verdict == "confirmed" and not lab.pool.solver:
            if not lab.is_sound:
                notes = ["The strongest player may be too weak to have found its use."]
            elif cost.high < 0:
                notes = [
                    "The strongest player does better without it, so it has not learnt when "
                    "to use it."
                ]
            elif lab.duel and chosen > OFTEN:
                notes = ["It is often chosen, so an opponent who knew of the ban might punish it."]
            verdict = "inconclusive" if notes else verdict
        opening = {"confirmed": "is never useful", "ruled-out": "has its use"}.get(
            verdict, "may have no use"
        )
        return judged(
            "dead-option",
            name,
            verdict,
            cost,
            measure="the cost of banning it",
            unit="points",
            margins=[margin],
            summary=f"`{name}` {opening}: it is chosen {chosen:.0%} of the times that it is "
            f"offered, and banning it costs {points(cost.mean)}.",
            notes=notes,
            advice="Make it stronger or cheaper, give it a situation in which it is best, or "
            "cut it.",
            topic=topic,
        )
