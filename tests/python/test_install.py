"""Installing, and the docs' examples."""

import doctest
import os
import shutil
import subprocess
import sys
import unittest
from importlib import metadata
from pathlib import Path

from support import BUILD, TOP, Case, run

import mtb

LAST_SHIPPED = "8,9,0,0/5,0,0,0/1,0,2,0/0,0,0,0"


class Install(Case):
    def test_the_wheel_has_ply_5_of_4x4(self):
        self.assertEqual(mtb.Tables(search=False).margin(LAST_SHIPPED), -1034)
        self.assertEqual((mtb.ply("4x4", 5)[1] > 0).sum(), 487_747)

    @unittest.skipUnless((TOP / ".git").exists(), "this source is not a git checkout")
    def test_from_a_git_url(self):
        folder = self.folder()
        (folder / "libxxhash.pc").write_text("Name: x\nDescription: x\nVersion: 1\nCflags: -O0\n")
        url = f"git+{TOP.as_uri()}#subdirectory=query/python"
        run(sys.executable, "-m", "pip", "install", "--quiet", "--no-index",
            "--no-deps", "--no-build-isolation", "--target", folder, url,
            env={**os.environ, "PKG_CONFIG_PATH": str(folder)})
        [listed] = folder.glob("mtb-*/METADATA")
        self.assertIn("Requires-Dist: numpy", listed.read_text())
        script = "import mtb; print(mtb.best('3x4').source, sum(mtb.ply('3x3', 1)[1]), mtb.SHIPPED)"
        self.assertEqual(run(sys.executable, "-c", script, cwd=folder).split(),
                         ["table", "63", str(folder / "mtb/tables")])
        self.assertTrue((folder / "mtb/py.typed").exists())
        self.assertTrue((folder / "mtb/_native.pyi").exists())

    def test_the_source_distribution_installs_on_its_own_with_the_flags_of_pkg_config(self):
        folder, [archive] = self.folder(), BUILD.glob("python/*.tar.gz")
        (folder / "libxxhash.pc").write_text(
            "Name: x\nDescription: x\nVersion: 1\nCflags: -O0 -Dmtb_version=seen_by_pkg_config\n")
        run(sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation",
            "--no-deps", "--target", folder, archive,
            env={**os.environ, "PKG_CONFIG_PATH": str(folder)})
        script = (f"import mtb; print(mtb.Tables(search=False).margin('{LAST_SHIPPED}'),"
                  " mtb.SHIPPED)")
        self.assertEqual(run(sys.executable, "-c", script, cwd=folder).split(),
                         ["-1034", str(folder / "mtb/tables")])
        self.assertIn("seen_by_pkg_config", run("nm", *folder.glob("mtb/_native*.so")))

    def test_an_old_setuptools_is_refused(self):
        script = "import runpy, setuptools as s; s.__version__ = '59.6'; runpy.run_path('setup.py')"
        done = subprocess.run([sys.executable, "-c", script], cwd=TOP / "query/python",
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("needs setuptools 61", done.stderr)

    def test_the_docs(self):
        for results in (
            doctest.testfile(str(TOP / "docs/python.md"), module_relative=False),
            doctest.testfile(str(TOP / "query/python/README.md"), module_relative=False),
            doctest.testmod(mtb),
        ):
            self.assertEqual(results.failed, 0)
            self.assertGreater(results.attempted, 1)

    def test_the_package_works_without_its_tables_for_a_caller_who_has_some(self):
        folder = self.folder()
        shutil.copytree(mtb.SHIPPED.parent, folder / "mtb", ignore=shutil.ignore_patterns("tables"))
        script = f"""
import mtb
print(mtb.Tables({str(mtb.SHIPPED)!r}).margin("3x3"))
try:
    mtb.margin("3x3")
except mtb.MissingTableError as error:
    print(error)"""
        self.assertEqual(run(sys.executable, "-c", script, cwd=folder).splitlines(),
                         ["40", f"{folder}/mtb/tables: no such folder of tables"])

    def test_the_wheel_has_a_readme_and_names_its_hook_for_pyinstaller(self):
        self.assertIn("mtb.margin", metadata.metadata("mtb").get_payload())
        [hooks] = [each for each in metadata.distribution("mtb").entry_points
                   if (each.group, each.name) == ("pyinstaller40", "hook-dirs")]
        self.assertTrue(Path(*hooks.load()(), "hook-mtb.py").exists())
