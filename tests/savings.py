"""The ways in which editors and spreadsheets save a comma-separated text file."""

import csv
import io


def _respelt(text, **dialect):
    """As a spreadsheet would: split into cells, pad every row to the widest, and write again."""
    rows = list(csv.reader(io.StringIO(text)))
    width = max(map(len, rows))
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(row + [""] * (width - len(row)) for row in rows)
    return saved.getvalue()


SAVINGS = {
    "as it is": lambda text: text.encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-16, big-endian, with no mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CRCRLF": lambda text: text.replace("\n", "\r\r\n").encode(),
    "Ctrl-Z at the end": lambda text: (text + "\x1a").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "empty rows": lambda text: (",,,\n" + text + ',,,\n"",""\n').encode(),
    "spaces round lines": lambda text: ("  " + text.replace("\n", " \t\n  ")).encode(),
    "trailing commas": lambda text: text.replace("\n", ",,\n").encode(),
    "Excel": lambda text: _respelt(text).encode("utf-8-sig"),
    "Excel, semicolons": lambda text: _respelt(text, delimiter=";").encode("cp1252"),
    "Excel, Unicode text": lambda text: _respelt(text, delimiter="\t").encode("utf-16"),
    "every cell quoted": lambda text: _respelt(text, quoting=csv.QUOTE_ALL).encode(),
    "every line quoted": lambda text: "".join(
        '"{}"\n'.format(line.replace('"', '""')) for line in text.splitlines()
    ).encode(),
}

_DEBRIS = [
    *(bytes([byte]) for byte in b'\x00\xff\x81\r\n\t ,;"\\-.=[]{}019'),
    *(text.encode() for text in ("\ufeff", "\u2028", "\x85", "²", "٣", "TRUE", "9" * 5000)),
]


def damaged(data, rng):
    """The bytes with one to three pieces cut out, repeated or replaced by debris."""
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 2, 30])
        data = data[:start] + rng.choice([b"", data[start:end] * 2, *_DEBRIS]) + data[end:]
    return data
