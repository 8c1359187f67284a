#!/usr/bin/python3
"""Other people's photographs with rings, paint, a second fiber or a crack, through `ferrule grade`."""
import csv
import os
import unittest
from pathlib import Path

from command import CommandTest

DATA = Path(os.environ["FERRULE_DATA"])
FIGURES = DATA / "figures"


def causes(answer):
    return [cause["cause"] for cause in answer["causes"]]


class RealFigures(CommandTest):
    def grade(self, files, *options, profile="iec2015-mm"):
        answers = self.lines("grade", *files, "--profile", profile, *options, status=(0, 1, 3))
        self.assertTrue(answers)
        self.assertEqual(len(answers), len(files))
        return answers

    def test_no_made_picture_passes(self):
        for options in ([], ["--connector", "lc"]):
            for answer in self.grade(sorted((FIGURES / "made").iterdir()), *options):
                self.assertNotEqual(answer["verdict"], "pass", answer["file"])

    def test_the_fiber_is_graded_and_not_the_ring(self):
        for answer in self.grade(sorted(FIGURES.glob("made/drying-ring*"))):
            (fiber,) = answer["fibers"]
            self.assertEqual(fiber["verdict"], "fail")
            self.assertAlmostEqual(fiber["findings"][0]["size_um"], 15, delta=1.5)

    def test_the_fiber_is_found_below_dried_ethanol(self):
        (answer,) = self.grade([FIGURES / "coarse/nttat-p021-083.jpg"])
        (fiber,) = answer["fibers"]
        self.assertGreater(fiber["center_px"][1], 70)
        self.assertEqual(answer["verdict"], "retake")  # It has too few pixels.

    def test_paint_is_named(self):
        for answer in self.grade([FIGURES / "made/red-paint.png", *FIGURES.glob("vendor/usconec-p026-*")]):
            self.assertIn("painted", causes(answer), answer["file"])
            self.assertIn("bare", " ".join(answer["reasons"]))

    def test_a_painted_picture_calibrates_no_scope(self):
        done = self.run_program("calibrate", FIGURES / "made/red-paint.png", "--name", "Probe")
        self.assertEqual((done.returncode, done.stdout), (2, ""))

    def test_pictures_that_cannot_be_judged_name_the_cause(self):
        # In these, no fiber is found: one is nearly black and cut off, and two show the whole top of a ferrule.
        no_fiber = ("qs-p010-008", "nttat-p015-039", "nttat-p015-040")
        for folder, cause in (("vendor", "painted"), ("coarse", "too_coarse")):
            for options in ([], ["--connector", "lc"]):
                for answer in self.grade(sorted((FIGURES / folder).iterdir()), *options):
                    self.assertEqual(answer["verdict"], "retake", answer["file"])
                    self.assertTrue(cause in causes(answer) or Path(answer["file"]).stem in no_fiber, answer)

    def test_lenses_and_diagrams_never_pass_as_plugs(self):
        files = [it for it in sorted((FIGURES / "nofiber").iterdir()) if it.stem != "jdsu-p005-009"]
        self.assertEqual({answer["verdict"] for answer in self.grade(files)}, {"retake"})

    def test_a_large_lit_core_is_not_taken_for_the_fiber(self):
        for answer in self.grade(sorted(DATA.glob("endfaces/ipps-video/DSCN00[3-5]*"))):
            self.assertAlmostEqual(answer["fibers"][0]["radius_px"], 107.6, delta=1.5, msg=answer["file"])

    def test_vignetting_and_captions_are_no_dirt(self):
        for answer in self.grade([FIGURES / "raw/nttat-p010-021.png", FIGURES / "raw/kitco-p011-006.jpg"], "--connector", "lc"):
            self.assertNotEqual(answer["verdict"], "fail", answer["file"])

    def test_a_second_fiber_is_named(self):
        (answer,) = self.grade([FIGURES / "made/two-fibers-two-sizes.png"])
        self.assertEqual(causes(answer), ["stray_fiber"])

    def test_cracks_fail(self):
        files = [DATA / "endfaces/vendor-single/senko-p016-048.png", DATA / "endfaces/scratches/report-p010-018.jpg"]
        self.assertEqual([answer["verdict"] for answer in self.grade(files)], ["fail", "fail"])

    def test_clean_bare_photographs_raise_no_alarm(self):
        for folder in (DATA / "endfaces", FIGURES):
            with (folder / "labels.tsv").open() as file:
                rows = list(csv.DictReader(file, delimiter="\t"))
            clean = [folder / row["file"] for row in rows if row["state"] == "clean" and not row["file"].startswith("vendor/")]
            for answer in self.grade(clean):
                self.assertFalse({"crack", "glare", "painted", "stray_fiber"}.intersection(causes(answer)), answer["file"])


if __name__ == "__main__":
    unittest.main()
