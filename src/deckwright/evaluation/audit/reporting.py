"""The last stage: the tournament, the strategy's game and the rest that describes a game."""

from collections.abc import Sequence

from deckwright.agents.list_bot import ListBot
from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.game import Game
from deckwright.engine.provenance import provenance
from deckwright.evaluation.audit.contestants import Contestant, Sample
from deckwright.evaluation.audit.figures import across_trainings
from deckwright.evaluation.audit.measurements import Cards, Sides
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.measuring.company import (
    halfway_leaders_score,
    has_halfway_leaders,
    reward_among_strangers,
    share_sitting_out,
    turns_sat_out,
)
from deckwright.evaluation.audit.measuring.pacing import decisions_that_matter
from deckwright.evaluation.audit.pipeline import Examination
from deckwright.evaluation.audit.remedies.search import with_remedies
from deckwright.evaluation.audit.report import (
    AuditReport,
    Captured,
    CardScale,
    Company,
    Entrant,
    ScaledCard,
    SideTable,
)
from deckwright.evaluation.audit.walkthrough import typical_game
from deckwright.evaluation.matches.match import Meeting
from deckwright.evaluation.matches.statistics import Estimate, smallest
from deckwright.evaluation.matches.tournament import Standings, standings_from
from deckwright.evaluation.players.pictures import chart_policy
from deckwright.support.progress import OnProgress

DECISIONS_CHARTED = 30_000


def build_report(examined: Examination, on_progress: OnProgress) -> AuditReport:
    bench, measured = examined.benches.usual, examined.measurements
    brief, roster, game = bench.brief, bench.roster, bench.game
    strongest, strategies = roster.strongest, roster.strategies
    best = strategies.best if strategies else None
    opponent = (
        roster.rival_of(Contestant.of(best)).first if best and roster.is_competitive else None
    )
    standings = _standings(bench, on_progress)
    return AuditReport(
        **dict(standings) | provenance(game, brief.seed),
        title=game.definition.title,
        changed_settings=list(game.settings.changes()),
        effort=brief.effort.name,
        threads=brief.threads,
        margins=brief.margins,
        findings=with_remedies(examined.benches, examined.findings),
        claims=examined.claims,
        strongest=strongest.name,
        solved=roster.solved,
        is_sound=examined.rosters.is_sound,
        trainings=max(len(each.trainings) for each in examined.rosters.each),
        challenges=[challenge for each in examined.rosters.each for challenge in each.challenges],
        worst_scores=_worst_scores(standings, bench),
        stakes=roster.stakes,
        strategy=best.name if best else None,
        captured=[_captured(bench, bot) for bot in strategies.by_length] if strategies else [],
        walkthrough=typical_game(game, best, opponent, brief.seed) if best else None,
        entrants=[_entrant(game, each) for each in roster.ladder],
        sides=game.side_names,
        side_table=_side_table(measured.sides) if isinstance(measured.sides, Sides) else None,
        card_scale=_card_scale(measured.cards) if isinstance(measured.cards, Cards) else None,
        seat_scores=_seat_scores(bench),
        scores_by_seat=_scores_by_seat(bench),
        company=_company(bench),
        length=bench.matches.pooled(strongest).length,
        decisions_that_matter=decisions_that_matter(bench, best or roster.random.first),
        policy=chart_policy(
            game, strongest.first, game.definition.pictures, brief.seed, DECISIONS_CHARTED
        ).charts,
        learning_curve=list(roster.trainings[0].history.curve) if roster.trainings else [],
    )


def _standings(bench: Bench, on_progress: OnProgress) -> Standings:
    """The strongest heads the ladder. An average would favour routing weak players."""
    players, meetings = bench.roster.ladder, []
    pairings = bench.scoring.pairings(players)
    for first, second in pairings:
        meetings.append(_meeting(bench, first, second))
        on_progress(len(meetings) / len(pairings))
    rough = {each.name for each in players if each.first.samples}
    standings = standings_from(meetings, [each.name for each in players], rough)
    worst = _worst_scores(standings, bench)
    ladder = sorted(
        standings.ladder,
        key=lambda rung: (
            rung.player != bench.roster.strongest.name,
            -(worst[rung.player] if worst else rung).mean,
        ),
    )
    return standings.model_copy(update={"ladder": ladder})


def _meeting(bench: Bench, first: Contestant, second: Contestant) -> Meeting:
    """All their games, with intervals that span their trainings."""
    matches, pooled = bench.matches, bench.matches.pooled(first, second)
    if not first.trainings and not second.trainings:
        return pooled

    def of(sample: Sample) -> Meeting:
        return (
            matches.mirror(sample, first)
            if first is second
            else matches.meeting(sample, first, second)
        )

    def spanned(estimates: Sequence[Estimate | None]) -> Estimate | None:
        known = [each for each in estimates if each]
        return across_trainings(known, bench.arena.family).interval if known else None

    parts = [of(sample) for sample in matches.samples(first, second)]
    return pooled.model_copy(
        update=dict(spanned([each.reward for each in parts]) or {})
        | {
            "score": spanned([each.score for each in parts]),
            "scores": tuple(map(spanned, zip(*(each.scores for each in parts), strict=True))),
            "stalemates": spanned([each.stalemates for each in parts]),
        }
    )


def _worst_scores(standings: Standings, bench: Bench) -> dict[str, Estimate]:
    """Each player's score against its hardest opponent. A search plays too few games to be that."""
    if not standings.scoring.is_competitive:
        return {}
    firm = [each.name for each in bench.roster.ladder if not each.first.samples]
    return {
        name: smallest([standings.score(name, other) for other in firm if other != name])
        for name in standings.players
    }


def _seat_scores(bench: Bench) -> dict[str, Estimate]:
    roster = bench.roster
    players = [
        roster.experts if each.name == roster.strongest.name else each for each in roster.ladder
    ]
    return {
        each.name: bench.seat_score(each).interval
        for each in players
        if roster.is_competitive and bench.plays_every_side(each)
    }


def _scores_by_seat(bench: Bench) -> dict[int, list[Estimate]]:
    tables = [each for each in (bench, *bench.at_other_sizes) if each.scoring.is_competitive]
    if all(each.scoring.is_duel for each in tables):
        return {}
    return {
        table.game.seats: [
            table.seat_score(table.roster.experts, seat).interval
            for seat in range(table.game.seats)
        ]
        for table in sorted(tables, key=lambda each: each.game.seats)
    }


def _company(bench: Bench) -> Company:
    figures, has_crowd = {}, bench.game.seats > 2
    if has_crowd and has_halfway_leaders(bench):
        figures["halfway_leaders_score"] = halfway_leaders_score(bench)
    if has_crowd and bench.game.definition.knocked_out and share_sitting_out(bench).mean > 0:
        figures["share_sitting_out"] = share_sitting_out(bench)
        figures["turns_sat_out"] = turns_sat_out(bench)
    if bench.scoring.is_cooperative:
        figures["reward_together"] = bench.reward(bench.roster.yardstick)
        figures["reward_among_strangers"] = reward_among_strangers(bench)
    return Company(**{name: figure.interval for name, figure in figures.items()})


def _captured(bench: Bench, bot: ListBot) -> Captured:
    player = Contestant.of(bot)
    result, way = bench.result(player).interval, bench.way(player).interval
    return Captured(rules=bot.length, player=bot.name, result=result, way=way)


def _side_table(sides: Sides) -> SideTable:
    return SideTable(
        noun=sides.noun,
        against_the_rest={side: each.interval for side, each in sides.against_the_rest.items()},
        pairs={
            side: {other: each.interval for other, each in scores.items()}
            for side, scores in sides.scores.items()
        },
    )


def _card_scale(cards: Cards) -> CardScale:
    rows = [
        ScaledCard(
            name=each.name,
            cost=each.cost,
            strength=each.strength.interval,
            excess=each.excess.interval,
            fair_cost=each.fair_cost,
        )
        for each in sorted(cards.each, key=lambda each: -each.excess.mean)
    ]
    return CardScale(method=cards.method, level=cards.curve[0], slope=cards.curve[1], cards=rows)


def _entrant(game: Game, contestant: Contestant) -> Entrant:
    name, player = contestant.name, contestant.first
    if contestant.trainings:
        count = len(contestant.members)
        description = f"{count} neural networks that learnt the game apart, and take turns."
        return Entrant(name=name, description=description, rules=[])
    if not isinstance(player, RuleBot):
        return Entrant(name=name, description=player.description, rules=[])
    rules = player.english(game)
    if isinstance(player, ListBot):
        numbers, groups = player.glossary(), player.groups()
    else:
        numbers, groups = (
            {each: game.numbers.meaning(each) for each in player.numbers_used(game)},
            [],
        )
    return Entrant(
        name=name, description=player.description, rules=rules, numbers=numbers, groups=groups
    )
