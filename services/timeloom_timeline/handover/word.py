"""A chronology as a Word document: one table, on numbered pages."""

import io
from datetime import datetime

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Pt

from timeloom_core.timeml.writer import xml_safe
from timeloom_timeline.handover.markup import macros
from timeloom_timeline.handover.signatures import repacked
from timeloom_timeline.handover.table import TITLE, Table

# In twentieths of a point. They fit both A4 and Letter, on their sides.
_COLUMNS = {"No.": 620, "Date": 1900, "What happened": 6300, "Who": 2000, "Source": 3000}


def as_docx(table: Table) -> bytes:
    document = _blank()
    # python-docx takes longer to fill a cell than the chronology takes to find its fact.
    parts = macros("word.xml", namespace=nsdecls("w"), columns=_COLUMNS)
    document.add_heading(TITLE, 1)
    document.add_paragraph(table.summary)
    if table.filtering:
        document.add_paragraph().add_run(xml_safe(table.filtering)).bold = True
    if table.warnings:
        document.add_paragraph().add_run("See the warnings after the table.").bold = True
    grid = parse_xml(parts.table())
    end = document.element.body.sectPr
    end.addprevious(grid)
    for line in table:
        grid.append(parse_xml(xml_safe(parts.row(line))))
    document.add_paragraph()
    if table.warnings:
        document.add_heading("Warnings", 2)
    for warning in table.warnings:
        end.addprevious(parse_xml(xml_safe(parts.warning(warning))))
    title = f"{TITLE} (filtered)" if table.filtering else TITLE
    footer = document.sections[0].footer.paragraphs[0]
    footer.add_run(f"{title}, page ").element.addnext(parse_xml(parts.page_number()))
    file = io.BytesIO()
    document.save(file)
    return repacked(file)


def _blank() -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = TITLE, "", ""
    about.created = about.modified = datetime(2000, 1, 1)
    page = document.sections[0]
    page.orientation = WD_ORIENT.LANDSCAPE
    page.page_width, page.page_height = Inches(11), Inches(8.5)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Inches(0.7)
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = "Calibri", Pt(10)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(3), 1
    return document
