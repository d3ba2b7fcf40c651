"""Panels of labelled bars, as one SVG."""

from dataclasses import dataclass
from html import escape

PANEL_WIDTH = 500
LABEL_WIDTH = 85
BAR_WIDTH = 360
ROW_HEIGHT = 19


@dataclass
class Bar:
    label: str
    value: float
    text: str
    is_ours: bool = True


@dataclass
class Panel:
    title: str
    bars: list[Bar]


def draw_panel(panel: Panel, left: int, top: int) -> list[str]:
    longest = max(bar.value for bar in panel.bars)
    shapes = [f'<text x="{left + 10}" y="{top}" font-weight="bold">{escape(panel.title)}</text>']
    for row, bar in enumerate(panel.bars, start=1):
        x, y = left + LABEL_WIDTH, top + row * ROW_HEIGHT
        width = max(1.0, BAR_WIDTH * bar.value / longest)
        colour = "#2f6fde" if bar.is_ours else "#9aa3ad"
        shapes += [
            f'<text x="{x - 6}" y="{y}" text-anchor="end">{escape(bar.label)}</text>',
            f'<rect x="{x}" y="{y - 11}" width="{width:.1f}" height="13" fill="{colour}"/>',
            f'<text x="{x + width + 5:.1f}" y="{y}">{escape(bar.text)}</text>',
        ]
    return shapes


def draw(caption: str, columns: list[list[Panel]]) -> str:
    shapes = [f'<text x="10" y="20">{escape(caption)}</text>']
    height = 0
    for index, column in enumerate(columns):
        top = 50
        for panel in column:
            shapes += draw_panel(panel, index * PANEL_WIDTH, top)
            top += (len(panel.bars) + 2) * ROW_HEIGHT
        height = max(height, top - ROW_HEIGHT)
    size = f'width="{len(columns) * PANEL_WIDTH}" height="{height}"'
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    )
    return "\n".join([start, f'<rect {size} fill="white"/>', *shapes, "</svg>\n"])
