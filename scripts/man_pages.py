#!/usr/bin/python3
"""man_pages.py FOLDER PROGRAM...: write each program's man page from its own help."""
import gzip
import re
import subprocess
import sys
from pathlib import Path


def output_of(*words: str) -> str:
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def escaped(text: str) -> str:
    return "\n".join("\\&" + line.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq") for line in text.splitlines())


def help_as_roff(text: str, known: set[str]) -> str:
    """Without the options in `known`, to which a program's own are added."""
    head, *blocks = text.strip().split("\n\n")
    summary, usage = head.split("\nUsage: ")
    roff = [escaped(summary), ".PP", "\\fB" + escaped(re.sub(r"^\S*/", "", usage)) + "\\fR"]
    for block in blocks:
        title, _, body = block.partition("\n")
        if title in ("Positionals:", "Options:"):
            for entry in re.split(r"\n(?=  \S)", body):
                term, _, meaning = re.sub(r"\s{2,}", "\t", entry.strip()).partition("\t")
                if term not in known:
                    roff += [".TP", "\\fB" + escaped(term) + "\\fR", escaped(meaning.replace("\t", " "))]
                if "Subcommands:" in text:
                    known.add(term)
        elif title != "Subcommands:":
            roff += [".PP", ".nf", escaped(block), ".fi"]
    return "\n".join(roff)


def page_of(program: str) -> str:
    name, text = Path(program).name, output_of(program, "--help")
    known: set[str] = set()
    roff = [f'.TH {name.upper()} 1 "" "{output_of(program, "--version").strip()}"', ".SH NAME",
            f"{name} \\- {text.splitlines()[0]}", ".SH DESCRIPTION", help_as_roff(text, known)]
    commands = re.findall(r"^  ([a-z]+) ", text.partition("Subcommands:")[2].split("\n\n")[0], re.MULTILINE)
    roff += [".SH COMMANDS"] if commands else []
    for command in commands:
        roff += [f".SS {command}", help_as_roff(output_of(program, command, "--help"), known)]
    return "\n".join([*roff, ".SH SEE ALSO", "The manual in /usr/share/doc/ferrule/.", ""])


if __name__ == "__main__":
    for each in sys.argv[2:]:
        (Path(sys.argv[1]) / f"{Path(each).name}.1.gz").write_bytes(gzip.compress(page_of(each).encode(), mtime=0))
