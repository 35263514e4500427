"""Results for people: the HTML report, charts and terminal output."""
