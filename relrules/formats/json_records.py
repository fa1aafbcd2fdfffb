"""Pairs and documents from JSON. Each row's keys tell its format."""

from collections.abc import Iterator
from dataclasses import replace

from relrules.formats.columns import names_arguments, roles_by_name
from relrules.formats.documents import row_document
from relrules.formats.flat import flat_pair
from relrules.formats.json_rows import json_rows
from relrules.formats.label_studio import is_label_studio, label_studio_document
from relrules.formats.prodigy import is_prodigy, prodigy_document
from relrules.formats.rows import Request, Row, note
from relrules.formats.text import InputFile
from relrules.formats.tokenised import opennre_pair, tacred_pair
from relrules.records import TAG, Document, Pair

JSON_FORMATS = ("jsonl", "tacred", "opennre", "prodigy", "label-studio")


def json_records(file: InputFile, request: Request) -> Iterator[Pair | Document]:
    rows, unfinished = json_rows(file, request), 0
    for record in request.converted(rows, lambda row: json_record(row, request)):
        if record is None:
            unfinished += 1
        else:
            yield record
    if unfinished:
        note(file.name, f"tasks left out as rejected, skipped or not annotated: {unfinished:,}")


def _format_of(row: Row, request: Request) -> str:
    fields = row.fields
    # People say "jsonl" of any file with an object on each line.
    if request.format and not (request.format == "jsonl" and "text" not in fields):
        return request.format
    if "subj_start" in fields or "obj_start" in fields:
        return "tacred" if "token" in fields or "tokens" in fields else "jsonl"
    if any(isinstance(fields.get(key), dict) and "pos" in fields[key] for key in "ht"):
        return "opennre"
    if is_label_studio(fields):
        return "label-studio"
    return "prodigy" if is_prodigy(fields) else "jsonl"


def json_record(row: Row, request: Request) -> Pair | Document | None:
    """None for a task that nobody finished, which must not pass for one with no relation."""
    match _format_of(row, request):
        case "tacred":
            return tacred_pair(row)
        case "opennre":
            return opennre_pair(row)
        case "prodigy":
            task = prodigy_document(row)
        case "label-studio":
            task = label_studio_document(row, request.columns.get("sentence"))
        case _:
            return _plain_record(row, request)
    if request.annotations:
        return None if task.relations is None else task
    return replace(task, entities=task.entities or None)


def _plain_record(row: Row, request: Request) -> Pair | Document:
    names = list(row.fields)
    may_be_pair = request.annotations and row.fields.get("relations") is None
    roles = roles_by_name(names, request.columns, may_be_pair)
    keys = {role: names[place] for role, place in roles.items()}
    if may_be_pair and "sentence" in keys:
        values = {role: row.fields[key] for role, key in keys.items()}
        if names_arguments(keys) or TAG.search(str(values["sentence"])):
            return flat_pair(values, row)
    return row_document(row, keys)
