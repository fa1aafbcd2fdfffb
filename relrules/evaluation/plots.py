"""Line plots, in the picture format that the file's ending names."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from relrules.errors import Location, RelrulesError, suggest
from relrules.storage import replacing

_FORMATS = ("png", "svg", "pdf")


def picture_format(path: Path) -> str:
    if (format := path.suffix.lower().lstrip(".")) not in _FORMATS:
        raise RelrulesError(
            "unknown picture format", Location(str(path)), suggest(format, _FORMATS)
        )
    return format


def plot_lines(
    lines: Mapping[str, Sequence[tuple[float, float]]],
    x_name: str,
    y_name: str,
    path: Path,
    *,
    unit_square: bool = False,
) -> None:
    from matplotlib.figure import Figure

    format = picture_format(path)
    figure = Figure(figsize=(6, 4.5), layout="constrained")
    axes = figure.add_subplot(xlabel=x_name, ylabel=y_name)
    for name, points in lines.items():
        axes.plot(
            *zip(*points, strict=True), marker="o", markersize=3, label=name.replace("$", r"\$")
        )
    if unit_square:
        axes.set(xlim=(0, 1), ylim=(0, 1))
    if len(lines) > 1:
        axes.legend()
    axes.grid(alpha=0.3)
    with replacing(path) as scratch:
        figure.savefig(scratch, format=format, dpi=150)
