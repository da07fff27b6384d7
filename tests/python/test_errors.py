"""Each failure is an exception that a caller can tell from the others."""

import itertools
import os
import pickle
import subprocess
import sys

from support import Case, run

import mtb


class Errors(Case):
    def test_bad_positions(self):
        for position, message in [
            ("550/000/000", "5"),
            ([[5, 5], [0, 0]], "5"),
            ([[1, 1], [0, 0]], "1"),
            ([[1, 2], [3]], "differ in length"),
            ([[0] * 5] * 4, "at most 16"),
            ([[0.5, 0]], "whole number"),
            ([[float("nan"), 0]], "whole number"),
            ([[257, 0]], "whole number"),
            ([[10**400, 0]], "whole number"),
            ([["1", "2"]], "whole number"),
            (["000", "000", "005"], "list of rows"),
            ([0, 0, 5], "list of rows"),
            (b"3x3", "list of rows"),
            (5, "list of rows"),
            (mtb.ply("3x3", 1)[0], "shape"),
            (mtb.ply("3x3", 0)[0], "shape"),
            (itertools.count(), "list of rows"),
            (range(10**12), "1 to 8 rows"),
            ([], "1 to 8 rows"),
            ("\ud800", "valid text"),
            ("000/000/005\0", ""),
        ]:
            for ask in mtb.margin, mtb.best, mtb.moves, mtb.line, mtb.canonical:
                with self.subTest(position=position, ask=ask):
                    self.assertRaisesRegex(mtb.BadInputError, message, ask, position)

    def test_other_bad_input(self):
        for sizes in [], [-1], [1.5], [2**64], "12", 5, itertools.repeat(1):
            self.assertRaises(mtb.BadInputError, mtb.stones, sizes)
        for board, ply in ("9x9", 1), ((3, 3), 1), ("3x3", 10), ("3x3", -1), ("3x3", 2**40):
            self.assertRaises(mtb.BadInputError, mtb.ply, board, ply)
        for limit in {"memory": -1}, {"time_limit": -1}, {"time_limit": float("nan")}:
            self.assertRaises(mtb.BadInputError, mtb.Tables, **limit)
        for limit in {"memory": "1G"}, {"threads": 0}, {"threads": 1.5}:
            self.assertRaises(mtb.BadInputError, mtb.Tables, **limit)
        self.assertEqual(mtb.Tables(memory=1e9, cache=2**70).margin("2x4"), 387)
        self.assertRaises(ValueError, mtb.Tables, "a\0b")

    def test_missing_tables(self):
        self.assertRaisesRegex(mtb.MissingTableError, "no such folder", mtb.Tables, "no\udcff")
        self.assertRaisesRegex(mtb.MissingTableError, "no tables", mtb.Tables, self.folder())
        self.assertRaisesRegex(mtb.MissingTableError, "2x2/ply-01", mtb.ply, "2x2", 1)
        self.assertRaises(mtb.MissingTableError, mtb.Tables(search=False).margin, "2x2")

    def test_damaged_tables(self):
        folder = self.generate("2x2")
        table = folder / "2x2/ply-00.mtb"
        sound = table.read_bytes()
        for content, code in (sound[:-1], "corrupt_table"), (b"text" * 99, "not_a_table"):
            table.write_bytes(content)
            with self.assertRaisesRegex(mtb.DamagedTableError, "ply-00.mtb") as caught:
                mtb.Tables(folder).margin("2x2")
            self.assertEqual(caught.exception.code, code)
        table.unlink()
        table.symlink_to(table)
        self.assertRaises(mtb.ReadError, mtb.Tables(folder).margin, "2x2")

    def test_a_time_limit_gives_bounds_that_survive_pickling(self):
        tables = mtb.Tables(self.generate("2x2"), time_limit=1e-9)
        with self.assertRaises(mtb.TimeLimitError) as caught:
            tables.margin("4x4")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertTrue(error.lower_bound <= -1034 <= error.upper_bound)
        self.assertEqual(tables.margin("2x2"), -3)

    def test_a_time_limit_gives_the_moves_found_so_far(self):
        position, found = "1230/0405/6700/0080", []
        for limit in (1e-9 * 1.1**step for step in itertools.count()):
            try:
                whole = mtb.Tables(time_limit=limit).moves(position)
                break
            except mtb.TimeLimitError as error:
                found += pickle.loads(pickle.dumps(error)).moves
        self.assertTrue(found)
        self.assertLessEqual({(str(move), move.margin) for move in found},
                             {(str(move), move.margin) for move in whole})

    def test_a_ply_too_large_for_memory(self):
        self.assertRaisesRegex(mtb.OutOfMemoryError, "does not fit", mtb.ply, "4x4", 13)
        script = """
import mtb, resource
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**22, used + 2**22))
try:
    mtb.ply("3x4", 5)
except mtb.OutOfMemoryError as error:
    print(error)"""
        self.assertIn("does not fit", run(sys.executable, "-c", script))

    def test_a_result_must_fit_the_container(self):
        groups = self.folder()
        (groups / "memory").mkdir()
        for name in "memory.max", "memory/memory.limit_in_bytes":
            (groups / name).write_text("100000000\n")
        bind = f"mount --bind {groups} /sys/fs/cgroup"
        if subprocess.run(["unshare", "-rm", "sh", "-c", bind]).returncode != 0:
            self.skipTest("this user cannot mount a file system")
        script = f"{bind} && {sys.executable} -c 'import mtb; mtb.sample(\"4x4\", 1, 2e6)' 2>&1"
        self.assertIn("does not fit", run("unshare", "-rm", "sh", "-c", f"{script} || :"))

    def test_a_table_that_is_cut_short_in_use(self):
        folder = self.generate("3x3")
        tables = mtb.Tables(folder)
        self.assertEqual(tables.margin("123/456/700"), mtb.margin("123/456/700"))
        (folder / "3x3/ply-07.mtb").write_bytes(b"")
        self.assertRaisesRegex(mtb.DamagedTableError, "ply-07.mtb: it was cut short",
                               tables.margin, "100/425/367")

    def test_a_relative_folder_outlasts_a_chdir(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.generate("2x2"))
        tables = mtb.Tables(".", search=False)
        os.chdir("/")
        self.assertEqual(tables.margin("2x2"), -3)

    def test_closing_gives_the_descriptors_back(self):
        script = """
import errno, mtb, resource
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
kept = []
for _ in range(50):
    with mtb.Tables(mtb.SHIPPED) as tables:
        tables.line("3x3")
    kept.append(tables)
try:
    while True:
        kept.append(mtb.Tables())
        kept[-1].line("3x3")
except mtb.ReadError as error:
    print(len(kept) > 50, errno.errorcode[error.errno])"""
        self.assertEqual(run(sys.executable, "-c", script), "True EMFILE\n")

    def test_closed_tables_refuse_calls_but_finish_those_in_progress(self):
        tables, boards = mtb.Tables(), mtb.sample("4x4", 5, 30, seed=1)
        found = tables.move_winners(boards[:4], progress=lambda *_: tables.close())
        self.assertEqual(found.tolist(), mtb.move_winners(boards[:4]).tolist())
        tables.close()
        for function in tables.margin, tables.best, tables.moves:
            self.assertRaisesRegex(mtb.BadInputError, "closed", function, "3x3")
