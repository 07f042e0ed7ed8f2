"""Write the files of examples/matter. Every person, firm and event in them is invented.

Run `python examples/make_matter.py`.
"""

import io
from datetime import datetime
from email.message import EmailMessage
from email.policy import SMTP
from pathlib import Path

import docx
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate

FOLDER = Path(__file__).parent / "matter"
INVENTED = "An invented example. All names are fictitious."

AGREEMENT = f"""\
SUPPLY AGREEMENT

Kestrel Refrigeration Ltd ("Kestrel") and Marlow Bakery Ltd ("the Bakery") signed this Agreement \
on 8 January 2024.

1. Kestrel shall install a cold room at the Bakery's premises by 16 February 2024.

2. The price is £18,400. The Bakery shall pay it within 60 days after 8 January 2024.

3. This Agreement is governed by the law of England and Wales.

{INVENTED}
"""

THREAD = f"""\
Dear Ms Marlow,

Our engineer inspected the cold room yesterday, and his report is attached. We will replace the \
compressor next Tuesday.

Kind regards,
Tom Okafor

{INVENTED}

On Mon, 11 Mar 2024 at 08:15, Priya Marlow <priya@marlow.example> wrote:
> Dear Mr Okafor,
>
> The compressor failed on 9 March. We threw away the whole stock of butter
> and cream yesterday. Please send someone as soon as you can.
>
> Priya Marlow
"""

REPORT = f"""\
SERVICE REPORT

Daniel Reyes inspected the cold room on 12 March 2024. The condenser was choked with flour. \
Kestrel installed the cold room on 14 February 2024.

{INVENTED}
"""

MEMO = [
    "To: Helen Shaw\nFrom: Priya Marlow\nDate: 25 March 2024\nSubject: The cold room",
    "Kestrel installed the cold room on 14 February 2024. We paid the invoice on 1 March.",
    "The compressor failed during a long power cut on 9 March 2024. We closed the shop two "
    "days later. Kestrel did not replace the compressor on 19 March. We hired a refrigerated van "
    "last Friday.",
]

LETTER = [
    "Kestrel Refrigeration Ltd<br/>4 Foundry Lane, Exbury",
    "4 April 2024",
    "Dear Ms Marlow,",
    "The compressor failed during a long power cut on 6 March 2024, as its log shows. Our "
    "engineer, Daniel Reyes, inspected the cold room on 12 March 2024.",
    "Without admitting liability, we offer £2,500 towards the lost stock. You must accept this "
    "offer by 26 April 2024.",
    "Yours sincerely,<br/>Tom Okafor",
    INVENTED,
]


def mail() -> bytes:
    message = EmailMessage(SMTP.clone(max_line_length=200))
    message["From"] = "Tom Okafor <tom@kestrel.example>"
    message["To"] = "Priya Marlow <priya@marlow.example>"
    message["Date"] = "Wed, 13 Mar 2024 10:40:00 +0000"
    message["Subject"] = "Re: Cold room"
    message.set_content(THREAD)
    message.add_attachment(REPORT, filename="report.txt")
    message.set_boundary("part")
    return message.as_bytes()


def memo() -> bytes:
    document, file = docx.Document(), io.BytesIO()
    about = document.core_properties
    about.author, about.comments, about.created = "", INVENTED, datetime(2024, 3, 25)
    document.add_heading("Memorandum", 1)
    for paragraph in [*MEMO, INVENTED]:
        document.add_paragraph(paragraph)
    document.save(file)
    return file.getvalue()


def letter() -> bytes:
    style = ParagraphStyle("letter", fontName="Times-Roman", fontSize=12, leading=15, spaceAfter=14)
    file = io.BytesIO()
    pages = SimpleDocTemplate(file, pagesize=A4, invariant=True, title="", author="")
    pages.build([Paragraph(paragraph, style) for paragraph in LETTER])
    return file.getvalue()


if __name__ == "__main__":
    (FOLDER / "agreement.txt").write_bytes(AGREEMENT.encode())
    (FOLDER / "thread.eml").write_bytes(mail())
    (FOLDER / "memo.docx").write_bytes(memo())
    (FOLDER / "letter.pdf").write_bytes(letter())
