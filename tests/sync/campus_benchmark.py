#!/usr/bin/python3
"""campus_benchmark.py [SITES [REVISIONS]]: how the record grows with revisions and work, and what it then costs to open and check."""
import csv
import json
import re
import shutil
import statistics
import subprocess
import sys
import time
import unittest
from pathlib import Path

from benchmark import LINKS, Benchmark, timed
from other_writer import Writer
from rig import Device, serials
from store_file import query

SITES, REVISIONS = [int(it) for it in sys.argv[1:3]] + [1, 30][len(sys.argv[1:3]):]
# Reading the schedule is nearly all of an import's time. So on a larger site most revisions are written as an import would write them.
IMPORTED = REVISIONS if SITES == 1 else 2
SIZED_CABLES = 3000


def bytes_in(device):
    return sum(it.stat().st_size for it in device.folder.rglob("*") if it.is_file() and "evidence" not in it.parts)


def peak_mb(process):
    """0 once it has ended. The kernel's figure for a child that has ended would include this script's own memory."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def measured(device, *words):
    """A command's seconds, its peak memory in MB, and what it wrote to its standard error."""
    start, megabytes = time.monotonic(), 0
    with subprocess.Popen([*device.words, *words], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True) as child:
        child.stdin.write("1234\n")  # The crew lead's PIN, for a command that asks.
        child.stdin.close()
        while child.poll() is None:
            megabytes = max(megabytes, peak_mb(child))
            time.sleep(0.05)
        messages = child.stderr.read()
    assert child.returncode == 0, messages
    return time.monotonic() - start, megabytes, messages


class Campus(Benchmark):
    def tell(self, text):
        print(text, flush=True)

    def first_sync_seconds(self):
        return statistics.median(timed(self.device(f"new{next(serials)}").sync) for _ in range(3 if SITES == 1 else 1))

    def revise_by_import(self, device, site, number):
        with site.open(newline="") as file:
            rows = list(csv.reader(file))
        rows[1 + 71 * number][next(index for index, name in enumerate(rows[0]) if "length" in name.lower())] = "77"
        with site.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
        self.assertEqual(device.one("import", site)["changed"], 1)

    def revise_by_edits(self, device, count):
        ((base, payload),) = query(device, "SELECT id, payload FROM events WHERE kind = 'plan_edit' ORDER BY number DESC LIMIT 1")
        writer, edit = Writer(device), json.loads(payload)
        link = edit["runs"][0]["links"][0]
        for number in range(count):
            link["cables"][0]["length_m"] = 20.0 + number
            base = writer.add("plan_edit", "plan", edit | {"base": base}, [base], rules=3, needs=3, plan=base)
        writer.save()

    def revisions(self, device, site):
        with_none = self.first_sync_seconds()
        self.tell(f"The server's peak memory, after taking the plan and passing it on: {peak_mb(self.server.process):.0f} MB (target 400)")
        before = bytes_in(device)
        seconds = [timed(lambda: self.revise_by_import(device, site, number)) for number in range(IMPORTED)]
        self.tell(f"A revision of one cell adds {(bytes_in(device) - before) / IMPORTED / 1000:.1f} kB (target 100), "
                  f"and takes {statistics.median(seconds):.1f} s")
        if REVISIONS > IMPORTED:
            self.revise_by_edits(device, REVISIONS - IMPORTED)
        device.sync()
        with_all = self.first_sync_seconds()
        self.tell(f"A first sync takes {with_none:.1f} s with no revision, and {with_all:.1f} s after {REVISIONS}: "
                  f"{with_all / with_none:.2f} times (target 1.5)")

    def campus(self):
        device, site = self.device("lead"), self.reference_site(SITES)
        device.one("import", site)
        device.sync()
        self.revisions(device, site)
        self.server.stop()
        self.size_of_a_plug(device)
        self.work(device)
        self.opening(device)
        self.hand_over(device)
        self.sync_everything(device)

    def size_of_a_plug(self, original):
        """On a copy, so that the work that is timed afterwards is the same for each link of any site."""
        device = Device(shutil.copytree(original.folder, self.folder / "sized"))
        # The first cables use up the pages that the import has left free.
        self.fill(device, 0, SIZED_CABLES // 3, "once")
        before = bytes_in(device)
        self.fill(device, SIZED_CABLES // 3, SIZED_CABLES, "once")
        self.tell(f"A plug adds {(bytes_in(device) - before) / (2 * SIZED_CABLES) / 1000:.2f} kB (target 4)")
        shutil.rmtree(device.folder)

    def work(self, device):
        self.fill(device, 0, LINKS * SITES, "same")
        self.tell(f"{device.one('status')['events']} events in {bytes_in(device) / 1e6:.0f} MB")

    def opening(self, device):
        query(device, "DELETE FROM notes WHERE name = 'cache_version'")
        seconds, megabytes, messages = measured(device, "status")
        self.tell(f"Rebuilding the cache takes {seconds:.0f} s (target 300) and {megabytes:.0f} MB")
        self.assertRegex(messages, r"(?s): 50%.*: 100%")
        seconds, megabytes, _ = measured(device, "verify")
        self.tell(f"Verifying the store takes {seconds:.0f} s and {megabytes:.0f} MB (target 400)")

    def hand_over(self, device):
        device.lines("people", "Lee", "--role", "lead", answers="1234\n")
        seconds, megabytes, _ = measured(device, "sign", "L2", "--signer", "Ann", "--by", "Lee", "--except-rest", "Replace")
        self.tell(f"A signature takes {seconds:.1f} s and {megabytes:.0f} MB")
        seconds, megabytes, _ = measured(device, "handover", self.folder / "package")
        self.tell(f"Writing the package takes {seconds:.0f} s and {megabytes:.0f} MB")
        seconds, megabytes, _ = measured(device, "verify", self.folder / "package")
        self.tell(f"Checking the package takes {seconds:.0f} s and {megabytes:.0f} MB")
        shutil.rmtree(self.folder / "package")

    def sync_everything(self, device):
        self.server.start()
        seconds, megabytes, _ = measured(device, "sync")
        self.tell(f"Sending all that work takes {seconds:.0f} s and {megabytes:.0f} MB")
        seconds, megabytes, _ = measured(self.device("last"), "sync")
        self.tell(f"A new handheld's first sync then takes {seconds:.0f} s and {megabytes:.0f} MB")
        self.tell(f"The server's peak memory in both: {peak_mb(self.server.process):.0f} MB (target 400)")


if __name__ == "__main__":
    sys.exit(not unittest.TextTestRunner().run(Campus("campus")).wasSuccessful())
