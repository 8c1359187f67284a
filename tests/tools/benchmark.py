#!/usr/bin/python3
"""Draw whole MPO-12 frames and sweeps, and run the grading_speed program on them."""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from make_endfaces import make


def main() -> None:
    for kind, count in (("row", 24), ("sweep", 8)):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch) / kind
            make(kind, folder, count, seed=7)
            cases = json.loads((folder / "truth.json").read_text())["cases"]
            inputs = [str(folder / case["inputs"][0]) for case in cases if "mpo12" in case["options"]]
            print(f"{kind}: ", end="", flush=True)
            subprocess.run([sys.argv[1], "mpo12", *inputs], check=True)


if __name__ == "__main__":
    main()
