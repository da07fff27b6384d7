"""Builds the package from the library's two files, with the shipped tables inside.

In a checkout, both come from outside this folder. A source distribution has its own, in `library/`.
"""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import setuptools
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

HERE = Path(__file__).resolve().parent

# An older one ignores pyproject.toml, and installs an empty package called UNKNOWN.
if int(setuptools.__version__.split(".")[0]) < 61:
    sys.exit(
        f"mtb needs setuptools 61 or later, and this is {setuptools.__version__}. "
        "In a virtual environment, run: pip install --upgrade pip setuptools"
    )


def gather_library(folder: Path) -> None:
    """Writes mtb.c, mtb.h and tables/ into a new folder."""
    if (HERE / "library").is_dir():
        shutil.copytree(HERE / "library", folder)
        return
    top = HERE.parents[1]
    subprocess.run(["sh", "mk/amalgamate.sh", folder], cwd=top, check=True)
    for table in (top / "tables").rglob("*.mtb"):
        copy = folder / table.relative_to(top)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(table, copy)


def pkg_config(*arguments: str) -> list[str]:
    try:
        return shlex.split(subprocess.check_output(["pkg-config", *arguments], text=True))
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            "mtb needs pkg-config, zstd and xxHash. Debian calls them pkg-config, libzstd-dev and "
            "libxxhash-dev, and Homebrew pkg-config, zstd and xxhash."
        )


class BuildWithTables(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        native.sources.append(str(library / "mtb.c"))
        native.extra_compile_args += pkg_config("--cflags", "libzstd", "libxxhash")
        native.extra_link_args += pkg_config("--libs", "libzstd")
        super().run()
        tables = Path(self.get_ext_fullpath("mtb._native")).with_name("tables")
        shutil.copytree(library / "tables", tables, dirs_exist_ok=True)


class SourceWithLibrary(sdist):  # type: ignore[misc]
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        own = [name for name in files if not Path(name).is_absolute()]
        super().make_release_tree(base_dir, [*own, *map(str, Path("native").glob("*.h"))])
        shutil.copytree(library, Path(base_dir, "library"))


with tempfile.TemporaryDirectory() as scratch:
    library = Path(scratch, "library")
    gather_library(library)
    native = setuptools.Extension(
        "mtb._native",
        sources=sorted(map(str, Path("native").glob("*.c"))),
        include_dirs=[str(library)],
        extra_compile_args=["-O2", "-g0", "-fvisibility=hidden", "-pthread"],
        extra_link_args=["-pthread"],
    )
    setuptools.setup(
        version=re.findall(r'MTB_VERSION "(.*)"', (library / "mtb.h").read_text())[0],
        ext_modules=[native],
        cmdclass={"build_ext": BuildWithTables, "sdist": SourceWithLibrary},
        options={"build": {"build_base": f"{scratch}/build"}, "egg_info": {"egg_base": scratch}},
    )
