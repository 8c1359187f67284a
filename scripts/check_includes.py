#!/usr/bin/python3
"""Check that each folder includes only the folders and libraries that it may use."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

LIBRARIES = {
    "OpenCV": r"opencv2/",
    "ZXing": r"ZXing/",
    "picture codecs": r"(png|jpeglib|jerror|stb_image)\.h",
    "Cairo": r"cairo|pango/",
    "SQLite": r"sqlite3\.h",
    "JSON": r"nlohmann/|simdjson\.h",
    "libsodium": r"sodium\.h",
    "devices": r"libudev|libusb|alsa/|xkbcommon/",
    "Linux": r"(linux|sys|netinet|arpa)/|(unistd|fcntl|poll|termios|dirent|dlfcn|netdb|pwd|spawn|signal)\.h",
    "FFmpeg": r"libav(codec|format|util)/",
    "OpenSSL": r"openssl/",
    "HTTP": r"httplib\.h|curl/",
    "PostgreSQL": r"libpq",
    "Qt": r"Q[A-Za-z]",
}
RECORD = {"record/model", "record/rules", "record/codec", "record/store", "record/repair"}
WORK = {"platform", "imaging", "formats", "workflow", "JSON", *RECORD}
APP = WORK | {"drivers", "report", "sync", "app/session", "OpenCV"}
MAY_USE: dict[str, set[str]] = {
    "core": {"JSON"},
    "platform": {"Linux", "JSON"},
    "imaging": {"platform", "OpenCV", "ZXing", "picture codecs"},
    "record/model": {"libsodium", "OpenSSL"},
    "record/rules": {"record/model"},
    "record/codec": {"record/model", "record/rules", "JSON"},
    "record/store": {"record/model", "record/rules", "record/codec", "platform", "SQLite"},
    "record/repair": RECORD | {"platform", "SQLite"},
    "drivers": {"platform", "devices", "Linux", "HTTP", "FFmpeg"},
    "formats": {"platform"},
    "workflow": WORK,
    "report": WORK | {"OpenCV", "Cairo"},
    "sync": RECORD | {"platform", "JSON", "HTTP", "OpenSSL"},
    "server": WORK | {"report", "sync", "OpenCV", "HTTP", "OpenSSL", "PostgreSQL"},
    "app/session": APP,
    "app/cli": APP,
    "app/dialogs": APP,
    "app/kiosk": APP | {"app/dialogs", "Qt"},
}
# What a file must not see even through other headers. The front ends show what workflow/queries answers.
FRONT_ENDS = ("app/cli/", "app/dialogs/", "app/kiosk/", "server/routes/", "report/labels/", "report/draw/", "report/documents/",
              "report/handover/handover")
OUT_OF_REACH = {
    FRONT_ENDS: ("record/store/", "sqlite3.h"),
    ("record/model/", "record/rules/"): ("nlohmann/json.hpp", "sqlite3.h", "platform/", "core/say.h"),
}


def folder_of(path: str) -> str | None:
    return next((folder for folder in MAY_USE if path.startswith(folder + "/")), None)


def includes(text: str) -> Iterator[tuple[int, bool, str]]:
    """Each include of a file: its line, whether it is quoted, and its path."""
    for number, line in enumerate(text.splitlines(), start=1):
        include = re.match(r'\s*#\s*include\s*([<"])([^>"]+)', line)
        if include and not include[2].endswith(".inc"):
            yield number, include[1] == '"', include[2]


def breaches(path: str, text: str) -> list[str]:
    own = folder_of(path)
    if own is None:
        return [f"{path}: its folder is not in {Path(__file__).name}"]
    found = []
    for number, quoted, header in includes(text):
        used = folder_of(header) or next((name for name, start in LIBRARIES.items() if re.match(start, header)), None)
        if ".." in header or (used is None and quoted):
            found.append(f"{path}:{number}: include {header} by its path from the project's root")
        elif used not in {None, own, "core", *MAY_USE[own]}:
            found.append(f"{path}:{number}: {own}/ may not use {used}")
    return found


def breaches_through_headers(path: str, included_by: dict[str, list[str]]) -> list[str]:
    forbidden = next((headers for folders, headers in OUT_OF_REACH.items() if path.startswith(folders)), ())
    chains = [[path]]
    seen = {path}
    for chain in chains:
        for header in included_by.get(chain[-1], []):
            if header.startswith(forbidden):
                return [f"{' -> '.join(chain)}: may not reach {header}"]
            if header not in seen:
                seen.add(header)
                chains.append([*chain, header])
    return []


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    paths = sorted(str(file.relative_to(root)) for ending in ("h", "cpp") for file in root.rglob(f"*.{ending}"))
    texts = {path: (root / path).read_text() for path in paths if not path.startswith(("build", "tests/", "."))}
    included_by = {path: [header for _, _, header in includes(text)] for path, text in texts.items()}
    found = [breach for path, text in texts.items() for breach in breaches(path, text) + breaches_through_headers(path, included_by)]
    for breach in found:
        print(breach)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
