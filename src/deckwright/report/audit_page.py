"""An audit's page, and the charts that it draws from the report."""

import statistics
from collections.abc import Sequence

from deckwright.agents.list_bot import HOW_TO_FOLLOW, NO_LINES
from deckwright.engine.game import Game
from deckwright.engine.seat_names import ORDINALS
from deckwright.evaluation.audit.findings.evidence import Finding
from deckwright.evaluation.audit.report import AuditReport
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.report import charts, matches, names
from deckwright.report.card_chart import strength_against_cost
from deckwright.report.faces import Faces
from deckwright.report.figures import counted
from deckwright.report.findings import overview
from deckwright.report.findings.voice import Voice
from deckwright.report.page import Commands, render
from deckwright.report.scales import Row, Scale
from deckwright.support.names import sentence

MOST_OPTIONS = 30
FEW_GAMES = 0.25  # As a share of the usual meeting's.
ENOUGH_GAMES = 2_000


def render_audit(report: AuditReport, game: Game, commands: Commands) -> str:
    def side_score(side: str, other: str) -> Estimate:
        assert report.side_table is not None
        return report.side_table.pairs[side][other]

    settings = game.definition.settings.model_fields
    return render(
        "audit.html",
        title=report.title,
        kind="playtest report",
        commands=commands,
        report=report,
        findings=overview.overview(report.findings),
        overview=overview,
        matches=matches,
        voice=Voice(report.scoring.teams, report.stakes),
        name_of=lambda player: sentence(names.player(player)),
        player=names.player,
        charts=_charts(report),
        scales=_scales(report),
        side_score=side_score,
        resolution=_resolution(report.findings),
        how_to_follow=HOW_TO_FOLLOW,
        no_lines=NO_LINES,
        ordinals=ORDINALS,
        faces=Faces(game),
        meanings={name: field.description or "" for name, field in settings.items()},
        rules_text=game.definition.rules_text,
    )


def _charts(report: AuditReport) -> dict[str, str]:
    return {
        "lengths": charts.themed(charts.lengths(report.length)),
        "curve": charts.themed(charts.learning_curve(report.learning_curve))
        if report.learning_curve
        else "",
        "policy": charts.policy(report.policy) if report.policy else "",
        "cards": charts.themed(_card_chart(report)),
    }


def _card_chart(report: AuditReport) -> str:
    if report.card_scale is None:
        return ""
    confirmed = [each for each in report.findings if each.verdict == "confirmed"]
    strong, weak = (
        {each.subject for each in confirmed if (each.kind, each.case) == (kind, "card")}
        for kind in ("overpowered", "underpowered")
    )
    return strength_against_cost(report.card_scale, report.margins.card / 100, strong, weak)


def _scales(report: AuditReport) -> dict[str, Scale | None]:
    scoring, margins, rough = report.scoring, report.margins, _few_games(report)
    score = "score" if report.stakes else "share of the wins"

    def row(player: str, estimate: Estimate) -> Row:
        label = sentence(names.player(player))
        return Row(label, estimate, player == report.strongest, rough.get(player, 0))

    ladder = [row(e.player, report.worst_scores.get(e.player, e)) for e in report.ladder]
    lengths = [Row(counted(each.rules, "line"), each.way) for each in report.captured]
    scales: dict[str, Scale | None] = {
        "ladder": Scale(ladder, "Its average reward in a game.", "reward"),
        "captured": Scale(lengths, "From random play (0%) to the strongest (100%).", lines=[0, 1]),
        "options": _option_scale(report),
    }
    if scoring.is_competitive:
        fair, margin = scoring.fair_share, margins.seat / 100
        seated = [each.player for each in report.ladder if each.player in report.seat_scores]
        scales["ladder"] = Scale(ladder, f"Its {score} against its hardest opponent.", lines=[fair])
        scales["seats"] = Scale(
            [row(each, report.seat_scores[each]) for each in seated],
            f"The first seat's {score}. The shaded range is fair.",
            band=(fair - margin, fair + margin),
        )
    if report.side_table:
        sides = sorted(report.side_table.against_the_rest.items(), key=lambda each: -each[1].mean)
        scales["sides"] = Scale(
            [Row(*each) for each in sides],
            f"Its {score} against the others. The shaded range is even.",
            band=(scoring.rebased(1 - margins.side / 100), scoring.rebased(margins.side / 100)),
        )
    return scales


def _few_games(report: AuditReport) -> dict[str, int]:
    """The players whose meetings are far smaller than usual, with the games of a usual one."""
    games = {
        player: statistics.median(e.games for e in report.meetings if player in e.players)
        for player in report.players
    }
    few = min(FEW_GAMES * statistics.median(games.values()), ENOUGH_GAMES)
    return {player: round(each) for player, each in games.items() if each < few}


def _option_scale(report: AuditReport) -> Scale | None:
    """Those nearest to being dead come first."""
    found = [e for e in report.findings if e.kind == "dead-option" and e.unit == "points"]
    found.sort(key=lambda each: each.estimate or 0)
    rows = [Row(e.subject, e.interval, e.is_flaw) for e in found[:MOST_OPTIONS] if e.interval]
    caption = "Points lost without it. Left of the dashed line, it is not missed."
    return (
        Scale(rows, caption, "points", lines=[report.margins.dead_option / 100]) if rows else None
    )


def _resolution(findings: Sequence[Finding]) -> str:
    """Half of a typical interval, under each heading."""
    reaches: dict[str, list[float]] = {}
    for each in findings:
        if each.interval and each.unit in ("%", "points"):
            reach = (each.interval.high - each.interval.low) / 2
            reaches.setdefault(overview.HEADINGS[each.kind], []).append(reach)
    return "; ".join(
        f"{topic}, {counted(100 * statistics.median(each), 'point')}"
        for topic, each in reaches.items()
    )
