"""The ferrule program in a folder of its own, for tests in Python."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, content):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def run_program(self, *words, data="data"):
        return subprocess.run([os.environ["FERRULE"], "--data", self.folder / data, *map(str, words)],
                              capture_output=True, text=True, cwd=self.folder)

    def lines(self, *words, status=(0,), data="data"):
        done = self.run_program("--json", *words, data=data)
        self.assertIn(done.returncode, status, done.stdout + done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def one(self, *words, **options):
        (line,) = self.lines(*words, **options)
        return line
