"""Fetch uv from PyPI on a Python that has no pip, as Debian's and Ubuntu's come. `./run` calls this."""

import hashlib
import io
import json
import platform
import re
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import Request, urlopen
from zipfile import ZipFile

INDEX = "https://pypi.org/simple/uv/"

system = (
    "macosx"
    if sys.platform == "darwin"
    else "manylinux"
    if platform.libc_ver()[0] == "glibc"
    else "musllinux"
)
index = json.load(urlopen(Request(INDEX, headers={"Accept": "application/vnd.pypi.simple.v1+json"})))
wheels = [
    file
    for file in index["files"]
    if system in file["filename"] and f"_{platform.machine()}." in file["filename"] and not file.get("yanked")
]
if not wheels:
    sys.exit("uv has no build for this machine: see https://docs.astral.sh/uv/ for other ways to get it.")
newest = max(wheels, key=lambda file: [int(n) for n in re.findall(r"\d+", file["filename"].split("-")[1])])
wheel = urlopen(urljoin(INDEX, newest["url"])).read()
if hashlib.sha256(wheel).hexdigest() != newest["hashes"]["sha256"]:
    sys.exit("The download of uv was damaged. Try again.")
with ZipFile(io.BytesIO(wheel)) as archive:
    program = archive.read(next(name for name in archive.namelist() if name.endswith("/scripts/uv")))
target = Path(sys.argv[1])
target.parent.mkdir(parents=True, exist_ok=True)
target.write_bytes(program)
target.chmod(0o755)
