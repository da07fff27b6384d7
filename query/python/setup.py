"""Builds the package from the library's two files, with the shipped tables inside."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

TOP = Path(__file__).resolve().parents[2]
VERSION = re.findall(r'MTB_VERSION "(.*)"', (TOP / "query/mtb.h").read_text())[0]


class BuildWithTables(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        tables = Path(self.get_ext_fullpath("mtb._native")).with_name("tables")
        for table in (TOP / "tables").rglob("*.mtb"):
            copy = tables / table.relative_to(TOP / "tables")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(table, copy)


with tempfile.TemporaryDirectory() as scratch:
    subprocess.run(["sh", "mk/amalgamate.sh", scratch], cwd=TOP, check=True)
    native = Extension(
        "mtb._native",
        sources=[f"{scratch}/mtb.c", *sorted(map(str, Path("native").glob("*.c")))],
        include_dirs=[scratch],
        libraries=["zstd"],
        extra_compile_args=["-O2", "-g0", "-fvisibility=hidden", "-pthread"],
        extra_link_args=["-pthread"],
    )
    setup(
        version=VERSION,
        ext_modules=[native],
        cmdclass={"build_ext": BuildWithTables},
        options={"build": {"build_base": f"{scratch}/build"}, "egg_info": {"egg_base": scratch}},
    )
