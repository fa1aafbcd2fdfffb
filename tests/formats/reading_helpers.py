import io
import json

from relrules.formats.reading import ReadOptions, read_pairs


def facts(pairs):
    return [(p.text[slice(*p.e1)], p.text[slice(*p.e2)], p.label) for p in pairs]


def listed(document):
    return [
        (r.relation, document.words(*r.first), document.words(*r.second))
        for r in document.relations
    ]


def read_with_faults(paths, read=read_pairs, **options):
    """What was read, and each bad row's line and message."""
    errors = []
    found = list(read(paths, errors.append, ReadOptions(**options)))
    return found, [(error.where.line, error.message) for error in errors]


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()
