#!/usr/bin/python3
"""A store of each format opens whole, and one that Ferrule 0.1 wrote is migrated whole or not at all."""
import hashlib
import os
import random
import resource
import signal
import subprocess
import tarfile
import tempfile
import time
import unittest
from pathlib import Path

import worn_card
from rig import Device
from store_file import DICTIONARY, EVERYTHING, query


class Upgrade(unittest.TestCase):
    def setUp(self):
        self.old = self.unpack("signed-by-0.1.tar.xz")
        self.events = query(self.old, EVERYTHING)
        self.citations = query(self.old, "SELECT hash, number, custody FROM citations ORDER BY hash")

    def unpack(self, name):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        with tarfile.open(Path(__file__).parents[1] / "fixtures" / name) as fixture:
            fixture.extractall(folder)
        return Device(folder / "store")

    def format_of(self, device):
        return query(device, "PRAGMA user_version")[0][0]

    def assert_whole(self, device):
        self.assertEqual(device.one("verify")["problems"], [])
        self.assertEqual(self.format_of(device), 3)
        self.assertEqual(query(device, EVERYTHING), self.events)
        self.assertEqual(query(device, "SELECT lower(hex(hash)), number, custody FROM citations ORDER BY hash"), self.citations)
        self.assertEqual([it["level"] for it in device.lines("cables")], ["L5", "L3", None])

    def test_every_signed_byte_stays(self):
        self.assertEqual(self.format_of(self.old), 2)
        self.assert_whole(self.old)

    def test_a_migration_that_is_killed_loses_nothing(self):
        start = time.monotonic()
        worn_card.copy_of(self.old).one("status")
        seconds, chance = time.monotonic() - start, random.Random(1)
        for _ in range(20):
            device = worn_card.copy_of(self.old)
            with subprocess.Popen([*device.words, "status"], stdout=subprocess.DEVNULL) as child:
                time.sleep(chance.uniform(0, seconds))
                child.send_signal(signal.SIGKILL)
            self.assert_whole(device)

    def test_a_migration_that_runs_out_of_disk_loses_nothing(self):
        formats = set()
        for kilobytes in (4, 40, 80, 120, 160, 200, 260, 320, 400, 600, 4000):
            device = worn_card.copy_of(self.old)
            done = subprocess.run([*device.words, "status"], capture_output=True, text=True,
                                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024 * kilobytes,) * 2))
            self.assertIn(done.returncode, (0, 2), done.stderr)
            formats.add(self.format_of(device))
            self.assertEqual(query(device, EVERYTHING), self.events)
            self.assert_whole(device)
        self.assertEqual(formats, {2, 3})

    def test_a_store_that_was_damaged_before_its_migration_is_repaired(self):
        worn_card.overwrite(self.old, worn_card.pages_of(self.old, "citations")[0], os.urandom(worn_card.PAGE))
        self.assertIn("repair", self.old.refusal("status"))
        self.assertEqual(self.old.one("repair")["lost"], [])
        # The fixture has no key, so the repair also continues the job under a new one.
        self.assertEqual(query(self.old, EVERYTHING)[:len(self.events)], self.events)

    def test_a_store_of_format_3_opens_with_its_work_and_its_revision(self):
        device = self.unpack("revised-by-0.2.tar.xz")
        self.assertEqual(device.one("verify")["problems"], [])
        self.assertEqual([device.state(it) for it in ("C1", "C2", "C3")], ["mated", "failed", "todo"])
        self.assertEqual(device.one("show", "C3")["length_m"], 77)
        self.assertEqual(query(device, "SELECT kind FROM events WHERE subject = 'plan' ORDER BY number"), [("plan",), ("plan_edit",)])

    def test_the_ledger_of_format_3_names_what_was_lost(self):
        device = self.unpack("revised-by-0.2.tar.xz")
        worn_card.cut(device, 0)
        lost = device.one("repair", status=(1,))["lost"]
        self.assertEqual(sorted(it["kind"] for it in lost), ["cleaning", "cleaning", "inspection", "inspection", "mating"])

    def test_no_verdict_is_shown_from_the_cache_of_another_version(self):
        device = self.unpack("revised-by-0.2.tar.xz")
        device.one("status")
        query(device, "UPDATE cached_links SET state = (SELECT state FROM cached_links WHERE ordinal = 1) WHERE ordinal = 2")
        self.assertEqual(device.state("C2"), "mated")
        query(device, "UPDATE notes SET value = '1' WHERE name = 'cache_version'")
        self.assertEqual(device.state("C2"), "failed")

    def test_the_dictionary_that_events_are_packed_with_never_changes(self):
        self.assertEqual(hashlib.sha256(DICTIONARY).hexdigest(), "a44e04da36af0c3151c9c10abfa9556cdadd3eb4b60aafdab2fb7236e65414e3")


if __name__ == "__main__":
    unittest.main()
