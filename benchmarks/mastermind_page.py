"""Write the Mastermind table and chart of docs/measurements.md from the stored results."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from enigma_widgets.engine.mastermind import GAMES, LEVELS, Rules
from enigma_widgets.engine.mastermind.game import guess_limit
from enigma_widgets.engine.mastermind.solving.results import RESULTS_FILE, game_key, stored

DOCS = Path(__file__).parents[1] / "docs"
PAGE = DOCS / "measurements.md"
CHART = DOCS / "images" / "mastermind-means.svg"

STRATEGIES = ("first_consistent", "entropy", "best_guess")
LEVEL_NAMES = {level.rules: level.name for level in LEVELS.values()}

WIDTH, LEFT, RIGHT, TOP, ROW = 860, 350, 830, 76, 24
LOWEST, HIGHEST = 4, 10
MARKERS = {
    "lower_bound": '<path d="M0-7v14" stroke="#222" stroke-width="2"/>',
    "best_guess": '<circle r="4.5" fill="#0b62a4"/>',
    "entropy": '<circle r="6.5" fill="none" stroke="#c25400" stroke-width="1.5"/>',
    "first_consistent": '<path d="M0-6l6 6-6 6-6-6z" fill="#666"/>',
}


def figure(rules: Rules, name: str, field: str) -> int:
    return int(stored(RESULTS_FILE)[game_key(rules)][name][field])


def mean(rules: Rules, name: str) -> float:
    return figure(rules, name, "total") / rules.size


def table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int) -> str:
    """A Markdown table whose first `left` columns are text and the rest figures."""
    rule = ["---"] * left + ["--:"] * (len(header) - left)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [header, rule, *rows])


def short_name(rules: Rules) -> str:
    repeats = "duplicates" if rules.duplicates else "unique"
    twist = ", Twist" if rules.twist else ""
    return f"{rules.length} digits, {rules.digits[0]}–9, {repeats}{twist}"


def game_row(number: int, rules: Rules) -> list[object]:
    played = [f"{mean(rules, name):.3f} ({figure(rules, name, 'worst')})" for name in STRATEGIES]
    floor = figure(rules, "lower_bound", "total") * 1000 // rules.size / 1000  # never rounded up
    level = f"`{LEVEL_NAMES[rules]}`" if rules in LEVEL_NAMES else ""
    total = figure(rules, "best_guess", "total")
    return [
        *(number, short_name(rules), level, f"{rules.size:,}", *played, f"{total:,}"),
        *(f"{floor:.3f} [{figure(rules, 'lower_bound', 'depth')}]", guess_limit(rules)),
    ]


def games_table() -> str:
    header = ["", "Game", "Level", "Codes", *(f"`{name}`" for name in STRATEGIES)]
    header += ["`best_guess` total", "Lower bound [depth]", "Guess limit"]
    return table(header, (game_row(*numbered) for numbered in enumerate(GAMES, 1)), left=3)


def x_of(guesses: float) -> float:
    return round(LEFT + (RIGHT - LEFT) * (guesses - LOWEST) / (HIGHEST - LOWEST), 1)


def text(x: float, y: float, words: object, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" dy="0.35em" {style}>{words}</text>'


def marker(name: str, x: float, y: float) -> str:
    return f'<g transform="translate({x} {y})">{MARKERS[name]}</g>'


def chart_row(rules: Rules, y: int) -> list[str]:
    return [
        f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#eee"/>',
        text(16, y, LEVEL_NAMES.get(rules, ""), 'font-weight="bold"'),
        text(116, y, short_name(rules)),
        *(marker(name, x_of(mean(rules, name)), y) for name in MARKERS),
    ]


def chart() -> str:
    bottom = TOP + ROW * len(GAMES)
    title = "Mean guesses over every secret, easiest game first"
    centred = 'text-anchor="middle"'
    parts = [f"<title>{title}</title>", '<rect width="100%" height="100%" fill="#fff"/>']
    parts.append(text(16, 22, title, 'font-size="16" font-weight="bold"'))
    for x, name in zip((LEFT, 470, 595, 700), MARKERS, strict=True):
        parts += [marker(name, x, 48), text(x + 12, 48, name.replace("lower_", "lower "))]
    for guesses in range(LOWEST, HIGHEST + 1):
        parts.append(f'<path d="M{x_of(guesses)} {TOP - 10}V{bottom - 10}" stroke="#ddd"/>')
        parts.append(text(x_of(guesses), bottom + 2, guesses, centred))
    parts.append(text((LEFT + RIGHT) / 2, bottom + 24, "guesses, counting the last", centred))
    for row, rules in enumerate(sorted(GAMES, key=lambda rules: mean(rules, "best_guess"))):
        parts += chart_row(rules, TOP + ROW * row)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 44}" role="img" '
        'font-family="sans-serif" font-size="13" fill="#222">'
    )
    return "\n".join([head, *parts, "</svg>\n"])


def write_block(name: str, content: str) -> None:
    """Replace what stands between the page's two comments of that name."""
    start, end = f"<!-- {name} -->\n", f"<!-- end of {name} -->"
    page = PAGE.read_text("utf-8")
    page, found = re.subn(f"{start}.*{end}", lambda _: f"{start}{content}\n{end}", page, flags=re.S)
    if not found:
        raise SystemExit(f"{PAGE} has lost its comments around the {name}.")
    PAGE.write_text(page, "utf-8")


def write_page() -> None:
    write_block("games table", games_table())
    CHART.write_text(chart(), "utf-8")


if __name__ == "__main__":
    write_page()
