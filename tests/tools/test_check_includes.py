"""The check of who may include what must be able to fail."""
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
from check_includes import breaches  # noqa: E402


class Includes(unittest.TestCase):
    def test_allowed(self):
        self.assertEqual(breaches("workflow/a.cpp", '#include "record/store.h"\n#include <vector>'), [])

    def test_forbidden(self):
        for path, include in [("record/a.cpp", '"imaging/grader.h"'), ("workflow/a.cpp", "<QString>"),
                              ("drivers/a.cpp", "<opencv2/core.hpp>"), ("core/a.h", '"../record/store.h"'),
                              ("app/cli/a.cpp", '"app/kiosk/backend.h"'), ("elsewhere/a.cpp", "<vector>")]:
            self.assertEqual(len(breaches(path, f"#include {include}")), 1, (path, include))


if __name__ == "__main__":
    unittest.main()
