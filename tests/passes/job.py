"""One device with one job, and the files that a site would give it."""
import json
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from rig import BUILD, Device, serials

INPUTS = Path(__file__).parent / "inputs"
PIN = {"answers": "1234\n"}
EXITS = {"pass": 0, "fail": 1, "incomplete": 3}
FIBERS = (1, 2, 3, 4, 9, 10, 11, 12)
HEADER = "Cable ID,A Device,A Port,B Device,B Port,Connector,Fiber,Length,Speed\n"
PLAN = HEADER + "K1,leaf1,Ethernet1/1,spine1,Ethernet2/1,MPO-8 APC,OS2,60,400\n"


def given(name):
    return (INPUTS / name).read_text()


def clock(minutes=0):
    """As an instrument on this site would print the time so many minutes from now."""
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(time.time() + 60 * minutes))


def trace(**fields):
    return subprocess.check_output([BUILD / "tests/made_trace", json.dumps(fields)])


def loss_table(cable="K1", db=0.4, fibers=FIBERS, nm=1310, **more):
    """Each of `more` is a column with one value."""
    header = ",".join(["Cable ID,Fiber,Wavelength,Loss (dB)", *more])
    return header + "\n" + "".join(",".join(map(str, [cable, it, nm, db, *more.values()])) + "\n" for it in fibers)


def port_table(*times, ends=(("leaf1", "Ethernet1/1"), ("spine1", "Ethernet2/1")), **columns):
    """Both ends of a link at each time. With no time, they are there once."""
    columns = {"State": "up", "Speed": 400, "Errors": 0, "Flaps": 0} | columns
    header = ["Device", "Port", "Neighbor device", "Neighbor port", *columns, *(["Time"] if times else [])]
    rows = [[*near, *far, *columns.values(), *([when] if when else [])] for when in times or [None] for near, far in (ends, ends[::-1])]
    return "".join(",".join(map(str, row)) + "\n" for row in [header, *rows])


class JobTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, plan=PLAN, *settings, lead=False):
        """A new device and job. Only a job with a crew lead can change its policy or be signed."""
        self.device = Device(self.folder / f"device{next(serials)}")
        self.imported = self.device.one("import", self.device.file(plan, ".csv"))
        if settings or lead:
            self.device.lines("people", "Lee", "--role", "lead", **PIN)
        if settings:
            self.policy(*settings)

    def policy(self, *words):
        self.device.one("policy", *words, "--by", "Lee", **PIN)

    def file(self, content, name="file.csv"):
        """In a folder whose name says nothing of the plan."""
        file = self.folder / f"in{next(serials)}" / name
        file.parent.mkdir()
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def attach(self, content, *words, name="file.csv", to=None):
        file = content if isinstance(content, Path) else self.file(content, name)
        done = self.device.run("attach", *([to] if to else []), file, *words, "--by", "Kim")
        self.assertNotEqual(done.returncode, 2, done.stderr)
        lines = [json.loads(it) for it in done.stdout.splitlines()]
        return lines[-1] | {"exit": done.returncode}

    def result(self, test, cable="K1"):
        return self.device.one("show", cable)["tests"].get(test, {"outcome": None, "shortfalls": []})

    def outcome(self, test, cable="K1"):
        return self.result(test, cable)["outcome"]

    def kinds(self, test, cable="K1"):
        return {it["kind"] for it in self.result(test, cable)["shortfalls"]}

    def type_in(self, test, *values, cable="K1"):
        return self.device.one("test", cable, test, *values, "--by", "Kim", status=(0, 1, 3))

    def install(self, cable, ends="AB"):
        """For LC plugs."""
        for end in ends:
            self.device.inspect(cable, end)
            self.device.one("mate", cable, "--end", end, "--by", "Kim")

    def open_items(self, *words):
        done = self.device.run("open", *words)
        items = [json.loads(it) for it in done.stdout.splitlines()]
        self.assertEqual(done.returncode, 1 if items else 0, done.stderr)
        return items

    def whats(self, *words):
        return [(it["what"], it["cable"]) for it in self.open_items(*words)]
