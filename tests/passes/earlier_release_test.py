#!/usr/bin/python3
"""What Ferrule 0.1 signed and handed over, under today's rules.

The fixture has the store and the Final package of one job, as that release wrote them. C1 is sound, C2 has 2.82 dB on a cord of
15 m, and C3 was signed as an exception.
"""
import json
import tarfile
import unittest
from pathlib import Path

from job import JobTest
from rig import Device, pick


class EarlierRelease(JobTest):
    def setUp(self):
        super().setUp()
        with tarfile.open(Path(__file__).parents[1] / "fixtures/signed-by-0.1.tar.xz") as fixture:
            fixture.extractall(self.folder)
        self.package = self.folder / "package"
        self.device = Device(self.folder / "store")
        about = json.loads((self.package / "tables/about.json").read_text())
        self.printed = next(it["value"] for it in about if it["item"] == "Root fingerprint")

    def test_its_package_verifies_and_is_said_to_be_judged_by_earlier_rules(self):
        checked = self.device.one("verify", self.package, "--trust", self.printed)
        self.assertEqual(pick(checked, "problems", "draft", "earlier_rules", "draft_now"), [[], False, True, True])
        self.assertIn("judged by earlier rules", checked["status"])
        self.assertFalse(self.device.one("verify", self.package, "--trust", "1234", status=(1,))["ok"])

    def test_a_change_to_its_package_is_still_found(self):
        table = self.package / "tables/acceptance.csv"
        table.write_bytes(table.read_bytes().replace(b"2.82", b"0.82"))
        self.assertEqual([it["what"] for it in self.device.one("verify", self.package, status=(1,))["problems"]], ["corrupt"])

    def test_its_package_loads(self):
        operator = Device(self.folder / "operator")
        self.assertTrue(operator.one("load", self.package)["earlier_rules"])
        self.assertEqual([it["level"] for it in operator.lines("cables")], ["L4", "L3", None])
        self.assertEqual(operator.one("verify")["problems"], [])

    def test_a_signature_stays_unless_its_link_is_now_below_the_level(self):
        self.assertEqual([it["level"] for it in self.device.lines("cables")], ["L5", "L3", None])
        self.assertEqual([pick(it, "links", "covered", "at_level") for it in self.device.lines("signatures")], [[3, 2, 1]] * 3)
        self.assertEqual(self.device.one("verify", "--trust", self.printed)["problems"], [])


if __name__ == "__main__":
    unittest.main()
