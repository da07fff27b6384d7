"""The functions on whole arrays, against those on one position and against the program."""

import itertools

import numpy as np
import pandas as pd
from support import BUILD, Case, run

import mtb

LABELS = mtb.margins, mtb.winners, mtb.move_margins, mtb.move_winners


class Arrays(Case):
    def assertSame(self, found, wanted):
        self.assertEqual(found.dtype, np.int32)
        self.assertEqual(found.tolist(), np.asarray(wanted).tolist())

    def test_a_sample_is_the_programs(self):
        boards = mtb.sample("3x4", 6, 5000, seed=7)
        self.assertEqual((boards.shape, boards.dtype), ((5000, 3, 4), np.int32))
        self.assertEqual(list(map(mtb.canonical, boards)),
                         run(BUILD / "mtb", "sample", "3x4", 6, 5000, "--seed", 7).split())

    def test_labels_are_the_answers_of_one_position_at_a_time(self):
        for board, ply in ("3x3", 2), ("3x3", 9), ("4x4", 9), ("2x5", 4):
            boards = mtb.sample(board, ply, 40)
            margins = np.array([mtb.margin(rows) for rows in boards])
            moves = np.full((*boards.shape, boards[0].size), mtb.NO_MOVE)
            for rows, labels in zip(boards, moves):
                for move in mtb.moves(rows, margin_only=True):
                    labels[move.row - 1, move.col - 1, move.number - 1] = move.margin
            handicap = margins[0]
            winners = np.where(moves == mtb.NO_MOVE, moves, np.sign(moves - handicap))
            for tables in mtb, mtb.Tables(threads=1), mtb.Tables(threads=3):
                self.assertSame(tables.margins(boards), margins)
                self.assertSame(tables.winners(boards, handicap), np.sign(margins - handicap))
                self.assertSame(tables.move_margins(boards), moves)
                self.assertSame(tables.move_winners(boards, handicap=handicap), winners)

    def test_boards_as_people_hold_them(self):
        cells, margins = mtb.ply("3x3", 2)
        boards = np.asarray(cells)
        texts = list(map(mtb.canonical, boards))
        for held in (
            cells, boards.tolist(), boards.reshape(-1, 9), boards[:, ::-1], iter(texts),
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
        for handicap in 0.5, 2**40, "even", None:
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
