#!/usr/bin/python3
"""Time the first import of the reference site, and of ten times that, from CSV and from xlsx."""
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 5
MOST_SECONDS, MOST_MB, MOST_GROWTH = 2, 200, 12


def import_once(program, schedule, links):
    data = schedule.parent / "data"
    os.sync()
    start = time.monotonic()
    child = subprocess.Popen([program, "--data", data, "--json", "import", schedule], stdout=subprocess.PIPE)
    output = child.stdout.read()
    usage = os.wait4(child.pid, 0)[2]
    seconds = time.monotonic() - start
    report = json.loads(output)
    assert (report["links"], report["problems"]) == (links, []), report
    shutil.rmtree(data)
    return seconds, usage.ru_maxrss * 1024 / 1e6


def main():
    met = True
    for ending in ("csv", "xlsx"):
        with tempfile.TemporaryDirectory() as scratch:
            files = {sites: Path(scratch) / f"site{sites}.{ending}" for sites in (1, 10)}
            for sites, file in files.items():
                subprocess.run([sys.executable, Path(__file__).with_name("reference_site.py"), file, f"--sites={sites}"],
                               check=True, stdout=subprocess.DEVNULL)
            runs = [{sites: import_once(sys.argv[1], file, 15360 * sites) for sites, file in files.items()} for _ in range(RUNS)]
        one, ten = (statistics.median(run[sites][0] for run in runs) for sites in files)
        one_mb, ten_mb = (max(run[sites][1] for run in runs) for sites in files)
        print(f"{ending}: {one:.2f} s and {one_mb:.0f} MB; ten times the site: {ten:.1f} s ({ten / one:.1f} times) and {ten_mb:.0f} MB")
        met = met and one < MOST_SECONDS and one_mb < MOST_MB and ten <= MOST_GROWTH * one
    print("The targets are met." if met else "A target is MISSED.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
