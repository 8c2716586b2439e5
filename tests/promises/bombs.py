"""Small inputs that ask for vast work. As a program, it feeds each to its reader under hard caps."""

import json
import resource
import struct
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import django
import psutil

from blackletter.rules.outcome import Refusal
from tests.lists.workbooks import workbook

MB = 2**20
MORE_MEMORY, SECONDS = 200 * MB, 20
MANIFEST = json.dumps({"format": 1, "holds": "campaign", "game": "blackletter", "name": "Vast"})


def png(side, text=b""):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    notes = chunk(b"zTXt", b"a\0\0" + zlib.compress(text, 1)) if text else b""
    return (
        b"\x89PNG\r\n\x1a\n" + head + notes + chunk(b"IDAT", zlib.compress(bytes(MB))) + chunk(b"IEND", b"")
    )


def webp(side):
    """A lossless picture of one colour, which is a few bytes at any size."""
    body = b"\x2f" + struct.pack("<I", (side - 1) | (side - 1) << 14) + b"\x88\x88\x08\0\0"
    return b"RIFF" + struct.pack("<I", 12 + len(body)) + b"WEBPVP8L" + struct.pack("<I", len(body)) + body


def gif(side):
    frame = b"," + struct.pack("<4HB", 0, 0, side, side, 0) + b"\2\2D\1\0;"
    return b"GIF89a" + struct.pack("<2H3B", side, side, 0x80, 0, 0) + bytes(6) + frame


def zipped(files, claimed=None):
    """A number stands for that many megabytes. With `claimed`, the last file lies about its size."""
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            with archive.open(name, "w") as file:
                for part in [b" " * MB] * content if isinstance(content, int) else [content]:
                    file.write(part.encode() if isinstance(part, str) else part)
        if claimed:
            archive.filelist[-1].file_size = claimed
    return data.getvalue()


def bombs():
    from django.core.files.uploadedfile import SimpleUploadedFile

    from blackletter.lists.reader import read_file
    from blackletter.rules.dice.notation import parse
    from blackletter.rules.dice.rollers import RandomRoller
    from campaigns.archive.reading import opened
    from campaigns.journal.encoding import reencoded

    def image(data):
        return lambda: reencoded(BytesIO(data), len(data), 1800)

    def export(files, claimed=None):
        upload = SimpleUploadedFile("vast.zip", zipped({"manifest.json": MANIFEST} | files, claimed))

        def read():
            with opened(upload, "campaign") as archive:
                return list(archive.images()), list(archive.things(1000))

        return read

    def listed(data):
        return lambda: read_file(data)

    def dice(text):
        return lambda: parse(text).roll(RandomRoller(1))

    far = '<sheetData><row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    return {
        "a PNG of 64 megapixels": image(png(8000)),
        "a PNG of 10 gigapixels": image(png(100_000)),
        "a PNG whose comment unpacks huge": image(png(1, bytes(30 * MB))),
        "a GIF of 4 gigapixels": image(gif(65_535)),
        "a WebP of 268 megapixels": image(webp(16_384)),
        "an export that unpacks huge": export({"things.jsonl": 40}),
        "an export that hides its size": export({"things.jsonl": 250}, claimed=1000),
        "an export of one endless line": export({"things.jsonl": 30}),
        "an export nested deep": export({"manifest.json": "[" * 500_000}),
        "an export with a line nested deep": export({"things.jsonl": '{"document":' * 100_000}),
        "an export of 11,000 files": export({str(n): b"" for n in range(11_000)}),
        "an export with a vast picture": export({"images/a.webp": webp(16_384)}),
        "a workbook that unpacks huge": listed(zipped({"xl/workbook.xml": 30})),
        "a workbook with one far cell": listed(workbook(one=far)),
        "a list of a million rows": listed(b"a\n" * 1_000_000),
        "a list of a million columns": listed(b"a," * 1_000_000),
        "a list nested deep": listed(b'{"results":' + b"[" * 1_000_000),
        "a billion dice": dice("1000000000d6"),
        "dice that always explode": dice("100d1!"),
        "dice nested deep": dice("(" * 900 + "d6" + ")" * 900),
        "a vast product": dice("*".join(["999999"] * 250)),
    }


def main():
    django.setup()
    prepared, process = bombs(), psutil.Process()
    resource.setrlimit(resource.RLIMIT_AS, (process.memory_info().vms + MORE_MEMORY,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (int(sum(process.cpu_times()[:2])) + SECONDS,) * 2)
    for name, read in prepared.items():
        start = process.cpu_times().user
        try:
            read()
            answer = "accepted"
        except Refusal as refusal:
            answer = f"refused: {refusal.reason}"
        except MemoryError:
            answer = "ran out of memory"
        print(f"{name}: {answer} ({process.cpu_times().user - start:.2f} s)", flush=True)


if __name__ == "__main__":
    main()
