"""What the package's tests share. They run against the installed wheel."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MTB_BUILD", TOP / "build"))


def run(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def ask_mtb(*arguments):
    return json.loads(run(BUILD / "mtb", *arguments, "--json"))


class Case(unittest.TestCase):
    def folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def generate(self, board, *options):
        folder = self.folder()
        run(BUILD / "mtb-gen", "matrix", board, "-o", folder, "--quiet", *options)
        return folder
