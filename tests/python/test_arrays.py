"""The functions on whole arrays, against those on one position and against the program."""

import itertools
import re

import numpy as np
import pandas as pd
from support import BUILD, Case, run

import mtb

LABELS = mtb.margins, mtb.winners, mtb.move_margins, mtb.move_winners


class Arrays(Case):
    def assertSame(self, found, wanted):
        self.assertEqual(found.dtype, np.int32)
        self.assertEqual(found.tolist(), np.asanyarray(wanted).tolist())

    def test_a_sample_is_the_programs(self):
        for flags in [], ["--canonical"]:
            boards = mtb.sample("3x4", 6, 5000, seed=7, canonical=bool(flags))
            self.assertEqual((boards.shape, boards.dtype), ((5000, 3, 4), np.int32))
            self.assertEqual(
                ["/".join(",".join(map(str, row)) for row in rows) for rows in boards.tolist()],
                run(BUILD / "mtb", "sample", "3x4", 6, 5000, "--seed", 7, *flags).split())

    def test_with_no_seed_each_sample_is_new(self):
        self.assertEqual(len({mtb.sample("4x4", 12, 1).tobytes() for _ in range(5)}), 5)

    def test_labels_are_the_answers_of_one_position_at_a_time(self):
        for board, ply in ("3x3", 2), ("3x3", 9), ("4x4", 9), ("2x5", 4):
            boards = mtb.sample(board, ply, 40, seed=0)
            margins = np.array([mtb.margin(rows) for rows in boards])
            moves = np.ma.masked_all((*boards.shape, boards[0].size), int)
            for rows, labels in zip(boards, moves):
                for move in mtb.moves(rows, margin_only=True):
                    labels[move.row - 1, move.col - 1, move.number - 1] = move.margin
            handicap = margins[0]
            winners = np.sign(moves - handicap)
            for tables in mtb, mtb.Tables(threads=1), mtb.Tables(threads=3):
                self.assertSame(tables.margins(boards), margins)
                self.assertSame(tables.winners(boards, handicap), np.sign(margins - handicap))
                self.assertSame(tables.move_margins(boards), moves)
                self.assertSame(tables.move_winners(boards, handicap=handicap), winners)

    def test_the_movers_choice_is_legal_with_the_mask_or_without(self):
        for ply, choose in (2, np.argmax), (3, np.argmin):
            boards = mtb.sample("3x3", ply, 1000, seed=0)
            for label, outcome, worst in [
                (mtb.move_margins, mtb.margins, 2**30), (mtb.move_winners, mtb.winners, 2)
            ]:
                labels = label(boards).reshape(1000, -1)
                self.assertEqual(set(labels.count(1)), {(9 - ply) ** 2})
                self.assertEqual(set(labels.data[labels.mask]), {worst if ply % 2 else -worst})
                for held in labels, np.asarray(labels), labels.filled(), labels - 40:
                    self.assertSame(labels[range(1000), choose(held, 1)], outcome(boards))
            narrow = labels.data.astype(np.int8)
            self.assertSame(labels[range(1000), choose(narrow, 1)], mtb.winners(boards))
        mixed = mtb.move_margins(["500/000/000", "500/090/000"]).data
        self.assertEqual((mixed[0].max(), mixed[1].min()), (2**30, -2**30))

    def test_a_masked_cell_is_empty(self):
        boards = np.ma.masked_equal([[[0, 0, 0], [0, 0, 0], [0, 1, 9]]], 9)
        invalid = np.ma.masked_invalid(boards.astype(float).filled(np.nan))
        for held in boards, invalid, boards.astype(object), list(boards), boards.reshape(1, 9):
            self.assertSame(mtb.margins(held), [-33])

    def test_an_array_of_the_wrong_shape_is_told_so(self):
        for shape in (5, 16), (3, 3), (9,), (2, 5, 5), (2, 1, 3, 3), ():
            with self.assertRaises(mtb.BadInputError) as caught:
                mtb.margins(np.zeros(shape, int))
            self.assertRegex(str(caught.exception), re.escape(f"shape {shape}") + ".*reshape")
        for shape in (16,), (2, 3, 3), (9, 9), (1, 9):
            self.assertRaisesRegex(
                mtb.BadInputError, re.escape(f"shape {shape}"), mtb.margin, np.zeros(shape))
        self.assertRaisesRegex(mtb.BadInputError, "reshape", mtb.margin, [0] * 16)
        self.assertRaisesRegex(mtb.BadInputError, "reshape", mtb.margins, [[0] * 16])

    def test_a_float_that_is_no_cell_is_named_by_its_place(self):
        for wrong in 0.5, np.nan, np.inf, -1, 257, 1e30:
            boards = np.zeros((5000, 3, 3))
            boards[4500, 1, 1] = wrong
            self.assertRaisesRegex(mtb.BadInputError, r"boards\[4500\].*whole", mtb.margins, boards)

    def test_boards_as_people_hold_them(self):
        boards, margins = mtb.ply("3x3", 2)
        texts = list(map(mtb.canonical, boards))
        for held in (
            boards.data, boards.tolist(), boards.reshape(-1, 9), boards[:, ::-1], iter(texts),
            np.array(texts), pd.Series(texts, index=texts), pd.DataFrame(boards.reshape(-1, 9)),
            *(boards.astype(kind) for kind in ("i1", "u2", ">i4", "i8", "u8", "f4", "O")),
        ):
            self.assertSame(mtb.margins(held), margins)
        self.assertSame(mtb.margins(["2x2", "3x3"]), [-3, 40])
        self.assertEqual(mtb.move_margins(boards[:0]).shape, (0, 3, 3, 9))
        self.assertEqual(mtb.winners([]).shape, (0,))

    def test_a_board_may_be_an_iterator(self):
        for label in LABELS:
            boards = [map(int, "000000005"), zip((5, 0, 0), (0, 9, 0), (0, 0, 0))]
            self.assertSame(label(boards), label(["000/000/005", "500/090/000"]))

    def test_a_bad_board_is_named_by_its_place(self):
        for label, wrong in itertools.product(LABELS, (-1, 5, 10, 37, 261, 2**32 + 1)):
            boards = np.zeros((9, 3, 3), np.int64)
            boards[:, 0, 0], boards[7, 1, 1] = 5, wrong
            with self.assertRaisesRegex(mtb.BadInputError, r"^boards\[7\]: ") as caught:
                label(boards)
            self.assertEqual(caught.exception.index, 7)
        self.assertRaisesRegex(mtb.BadInputError, r"\[1\].*shape", mtb.move_margins, ["3x3", "2x2"])
        self.assertRaisesRegex(mtb.MissingTableError, r"boards\[1\].*2x2",
                               mtb.Tables(search=False).margins, ["3x3", "2x2"])
        for boards in "3x3", 5, np.zeros((3, 3), int), np.zeros((2, 500, 500), int):
            self.assertRaises(mtb.BadInputError, mtb.margins, boards)
            self.assertRaises(mtb.BadInputError, mtb.move_margins, boards)
        for handicap in 0.5, 2**40, -2**31, "fair", "40.5", "nan", [40]:
            self.assertRaises(mtb.BadInputError, mtb.winners, ["3x3"], handicap)
        for arguments in ("3x3", 10, 1), ("3x3", 1, -1), ("9x9", 1, 1):
            self.assertRaises(mtb.BadInputError, mtb.sample, *arguments)

    def test_a_result_too_large_is_refused_before_any_work(self):
        endless = np.broadcast_to(np.zeros((4, 4), np.uint8), (10**13, 4, 4))
        for label in LABELS:
            self.assertRaisesRegex(mtb.OutOfMemoryError, "does not fit", label, endless)
        self.assertRaises(mtb.OutOfMemoryError, mtb.sample, "4x4", 6, 10**13)

    def test_progress_is_reported_and_can_stop_the_work(self):
        boards, calls = mtb.sample("4x4", 8, 300), []
        mtb.margins(boards, progress=lambda *call: calls.append(call))
        self.assertEqual((sorted(calls), calls[-1]), (calls, (300, 300)))
        endless = mtb.Tables(self.generate("2x2"), time_limit=None)
        self.assertRaises(ZeroDivisionError, endless.margins, ["4x4"], progress=lambda *_: 1 / 0)

    def test_a_range_of_a_ply_is_that_slice_of_the_whole(self):
        cells, margins = mtb.ply("3x3", 5)
        for start, stop in (0, 1), (125, 9000), (-7, None), (52_000, 10**9), (9, 3), (None, 1e3):
            some = mtb.ply("3x3", 5, start=start, stop=stop)
            part = slice(start, stop and int(stop))
            self.assertEqual([each.tolist() for each in some],
                             [cells[part].tolist(), margins[part].tolist()])
        for each in cells[::997]:
            self.assertEqual(mtb.cells(mtb.canonical(each)).tolist(), each.tolist())
        self.assertRaises(mtb.BadInputError, mtb.ply, "3x3", 5, 0.5)
