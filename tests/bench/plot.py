"""Bar charts as SVG, written directly so that the benchmark needs only the standard library."""

from dataclasses import dataclass
from html import escape

LABEL_WIDTH, BAR_WIDTH, VALUE_WIDTH, ROW_HEIGHT = 170, 420, 60, 24


@dataclass(frozen=True)
class Chart:
    title: str
    bars: dict[str, float]


def text(x: float, row: int, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{row * ROW_HEIGHT + 17}" {attributes}>{escape(words)}</text>'


def bar(row: int, label: str, value: float, longest: float) -> list[str]:
    width = BAR_WIDTH * value / longest
    colour = "#999" if label == "ptxas" else "#2a6fb0"
    return [
        text(LABEL_WIDTH - 8, row, label, 'text-anchor="end"'),
        f'<rect x="{LABEL_WIDTH}" y="{row * ROW_HEIGHT + 4}" width="{width:.1f}" height="17" fill="{colour}"/>',
        text(LABEL_WIDTH + width + 6, row, f"{value:.1f}"),
    ]


def svg(charts: list[Chart]) -> str:
    parts = []
    row = 0
    for chart in charts:
        parts.append(text(8, row, chart.title, 'font-weight="bold"'))
        for offset, (label, value) in enumerate(chart.bars.items(), start=1):
            parts += bar(row + offset, label, value, max(chart.bars.values()))
        row += len(chart.bars) + 2
    size = f'width="{LABEL_WIDTH + BAR_WIDTH + VALUE_WIDTH}" height="{row * ROW_HEIGHT - ROW_HEIGHT // 2}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([opening, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])
