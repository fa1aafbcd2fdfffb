"""Changing the lists of a YAML file line by line, so that all else stays as it was written."""

from collections.abc import Collection, Iterator, Sequence

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from relrules.formats.text import split_lines
from relrules.rulebook.yaml_file import YamlFile


def _scalars(node: Node) -> Iterator[ScalarNode]:
    if isinstance(node, ScalarNode):
        yield node
    else:
        for child in node.value:
            for part in child if isinstance(node, MappingNode) else [child]:
                yield from _scalars(part)


def _is_comment(line: str, deeper_than: int = -1) -> bool:
    return line.lstrip().startswith("#") and line.index("#") > deeper_than


def _dash_column(item: Node, lines: Sequence[str]) -> int:
    return lines[item.start_mark.line].find("-")


def _lines_of(item: Node, lines: Sequence[str]) -> range:
    """With the comments that are indented under its end."""
    end = (item if getattr(item, "flow_style", False) else [*_scalars(item)][-1]).end_mark
    stop = end.line + bool(end.column)
    while stop < len(lines) and _is_comment(lines[stop], _dash_column(item, lines)):
        stop += 1
    return range(item.start_mark.line, stop)


def has_comment(item: Node, lines: Sequence[str]) -> bool:
    """Whether a comment stands within a list's item, or on the line directly above it."""
    span = _lines_of(item, lines)
    written = sum(lines[line].count("#") for line in span)
    in_values = sum(scalar.value.count("#") for scalar in _scalars(item))
    return written > in_values or _is_comment(lines[span.start - 1])


def with_list(
    file: YamlFile, key: str, dropped: Collection[int], added: Sequence[str], heading: str = ""
) -> YamlFile:
    """The file, less the items at the places `dropped` of a top-level list, and plus `added`.

    `added` holds lines, with each item's dash in the first column. A list that is new gets the
    comment `heading`. The result may be no YAML if the layout is unusual, and then this raises.
    """
    if not dropped and not added:
        return file
    lines = split_lines(file.source)
    ending = "\r\n" if file.source.count("\r\n") * 2 > len(lines) else "\n"
    if lines and not lines[-1].endswith(("\n", "\r")):
        lines[-1] += ending
    sections = file.items(file.root) if file.root else []
    name, node = next(((k, value) for k, value in sections if k.value == key), (None, None))
    items, indent = file.sequence(node), 2
    gone: set[int] = set()
    opening: list[str] = []
    if not (name and node):
        place, opening = len(lines), ["", *heading.splitlines(), f"{key}:"]
    elif isinstance(node, SequenceNode) and not node.flow_style:
        place, indent = _lines_of(items[-1], lines).stop, _dash_column(items[0], lines)
        for number in dropped:
            gone.update(span := _lines_of(items[number], lines))
            gone.update([span.start - 1] if not lines[span.start - 1].strip() else [])
    else:  # nothing, a lone value or a list in brackets, whose items get a line each
        start, end = node.start_mark, node.end_mark
        text = "".join(lines[start.line : end.line + 1])
        offsets = {
            line: len("".join(lines[start.line : line])) for line in range(start.line, end.line + 1)
        }
        spans = [[offsets[m.line] + m.column for m in (i.start_mark, i.end_mark)] for i in items]
        kept = [f"- {text[a:b]}" for number, (a, b) in enumerate(spans) if number not in dropped]
        lines[start.line] = (
            lines[start.line][: start.column].rstrip() + lines[end.line][end.column :]
        )
        gone.update(range(start.line + 1, place := end.line + 1))
        added = [*kept, *added]
    fresh = [
        line + ending for line in (*opening, *(line and " " * indent + line for line in added))
    ]
    before, after = (
        [lines[i] for i in part if i not in gone]
        for part in (range(place), range(place, len(lines)))
    )
    return YamlFile(file.path, "".join([*before, *fresh, *after]))
