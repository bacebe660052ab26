"""Reduces a client's folder to the documents that count: this year's, each once, as last corrected."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from tax_documents import Document, Kind, read_document
from tax_layouts import Field
from tax_money import Arithmetic

_SECTION_BREAK = re.compile(r"^~+ next section ~+$", re.MULTILINE)
_LETTER_SUBJECT = re.compile(r"^Re: ", re.MULTILINE)


def read_folder(folder: Path, year: int, arithmetic: Arithmetic) -> list[Document]:
    current: dict[tuple[Kind, str], Document] = {}
    for document in _every_document(folder, arithmetic):
        if document.year != year or document.kind is Kind.BROKER_SUMMARY:
            continue
        identity = (document.kind, document.number)
        if document.is_corrected or identity not in current:
            current[identity] = document
    for (kind, number), document in list(current.items()):
        if kind is Kind.W2C:
            current[Kind.W2, number] = _amended_w2(current[Kind.W2, number], document)
    return list(current.values())


def _every_document(folder: Path, arithmetic: Arithmetic) -> list[Document]:
    texts = [path.read_text() for path in sorted(folder.glob("*.txt"))]
    sections = [section.strip() for text in texts for section in _SECTION_BREAK.split(text)]
    return [read_document(section, arithmetic) for section in sections if not _LETTER_SUBJECT.search(section)]


def _amended_w2(w2: Document, w2c: Document) -> Document:
    corrections = [Field(row["Box"], row["Description"], row["Correct information"]) for row in w2c.rows]
    fields = {(field.box, field.label): field for field in [*w2.fields, *corrections]}
    return replace(w2, fields=list(fields.values()))
