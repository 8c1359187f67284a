#!/usr/bin/python3
"""Check that each folder includes only the folders and libraries that it may use."""
import re
import sys
from pathlib import Path

LIBRARIES = {
    "OpenCV": r"opencv2/",
    "ZXing": r"ZXing/",
    "picture codecs": r"(png|jpeglib|jerror|stb_image)\.h",
    "Cairo": r"cairo|pango/",
    "SQLite": r"sqlite3\.h",
    "libsodium": r"sodium\.h",
    "devices": r"linux/|libusb|xkbcommon/|sys/inotify\.h",
    "OpenSSL": r"openssl/",
    "HTTP": r"httplib\.h",
    "PostgreSQL": r"libpq",
    "Qt": r"Q[A-Za-z]",
}
APP = {"imaging", "record", "formats", "drivers", "workflow", "report", "sync", "app/shift", "OpenCV"}
MAY_USE: dict[str, set[str]] = {
    "core": set(),
    "imaging": {"OpenCV", "ZXing", "picture codecs"},
    "record": {"SQLite", "libsodium", "OpenSSL"},
    "drivers": {"devices"},
    "formats": set(),
    "workflow": {"imaging", "record", "formats"},
    "report": {"imaging", "record", "formats", "workflow", "OpenCV", "Cairo"},
    "sync": {"record", "HTTP", "OpenSSL"},
    "server": {"imaging", "record", "formats", "workflow", "report", "sync", "OpenCV", "HTTP", "OpenSSL", "PostgreSQL"},
    "app/shift": APP,
    "app/cli": APP,
    "app/sheets": APP,
    "app/kiosk": APP | {"app/sheets", "Qt"},
}


def folder_of(path: str) -> str | None:
    return next((folder for folder in MAY_USE if path.startswith(folder + "/")), None)


def breaches(path: str, text: str) -> list[str]:
    own = folder_of(path)
    if own is None:
        return [f"{path}: its folder is not in {Path(__file__).name}"]
    found = []
    for number, line in enumerate(text.splitlines(), start=1):
        include = re.match(r'\s*#\s*include\s*([<"])([^>"]+)', line)
        if not include or include[2].endswith(".inc"):
            continue
        used = folder_of(include[2]) or next((name for name, start in LIBRARIES.items() if re.match(start, include[2])), None)
        if ".." in include[2] or (used is None and include[1] == '"'):
            found.append(f"{path}:{number}: include {include[2]} by its path from the project's root")
        elif used not in {None, own, "core", *MAY_USE[own]}:
            found.append(f"{path}:{number}: {own}/ may not use {used}")
    return found


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    paths = sorted(str(file.relative_to(root)) for ending in ("h", "cpp") for file in root.rglob(f"*.{ending}"))
    found = [breach for path in paths if not path.startswith(("build", "tests/", "."))
             for breach in breaches(path, (root / path).read_text())]
    for breach in found:
        print(breach)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
