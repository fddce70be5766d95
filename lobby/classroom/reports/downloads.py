"""A report as the rows of a spreadsheet."""

from collections.abc import Iterator, Sequence

from games.messages import ENGLISH, english
from lobby.classroom.reports.results import Report, Results
from lobby.languages.speaking import speaking


def spreadsheet_rows(report: Report) -> Iterator[Sequence[object]]:
    at_home = report.whole_class.at_home
    yield (
        *("Name", "Games", "Wins", *map(english, report.points_headings)),
        *("Sums", "Right at first try", "Percent right"),
        *("Facts most missed", "Decisions", "Best decisions", "Percent best"),
        *(("Games at home", "Sums at home", "Right at home") if at_home else ()),
    )
    for _, results, points in report.rows():
        decisions = (results.decisions, results.best_decisions, results.percent_best)
        home = (results.home_games, results.home_sums.sums, results.home_sums.right)
        yield (
            *(results.name, len(results.games), results.wins, *points),
            *(results.sums, results.sums_right, results.percent_right),
            _facts_in_a_cell(results),
            # An empty cell is truer than part of a count.
            *((None, None, None) if results.unfinished else decisions),
            *(home if at_home else ()),
        )


def _facts_in_a_cell(results: Results) -> str:
    with speaking(ENGLISH.code):
        facts = results.most_missed
    return " | ".join(fact if times == 1 else f"{fact} ({times} times)" for fact, times in facts)
