"""Playing and reviewing games, and playing from a book."""

import itertools
import json
import random
import runpy
import sys
from dataclasses import asdict

import numpy as np
import pandas as pd
from support import BUILD, TOP, Case, ask_mtb, run

import mtb

GAME = ["r1c1=5", "r2c2=9", "r2c3=4", "r1c3=1", "r1c2=3"]


class Games(Case):
    def test_a_review_is_the_programs(self):
        chance = random.Random(1)
        for board, ply in ("3x3", 0), ("3x3", 3), ("2x4", 1), ("4x4", 8):
            [rows] = mtb.sample(board, ply, 1, seed=ply)
            start = position = mtb.best(rows).position
            moves = []
            while len(moves) < 6 and (legal := mtb.moves(position, margin_only=True)):
                moves.append(chance.choice(legal))
                position = mtb.play(position, moves[-1])
            for handicap in 0, -7, "even":
                review = mtb.review(rows, moves, handicap)
                self.assertEqual(asdict(review),
                                 ask_mtb("review", start, *moves, "--handicap", handicap))
                self.assertEqual((review.moves, review.final_position), (moves, position))

    def test_moves_as_people_hold_them(self):
        for moves in (
            iter(GAME), np.array(GAME), pd.Series([*GAME, np.nan, None, ""]), " ".join(GAME),
            "1. R1C1=5 R2C2=9 2. R2C3=4 R1C3=1 3. R1C2=3",
            [mtb.Move(1, 1, 5), *GAME[1:]], pd.Series([*GAME, pd.NA], dtype="string"),
            "# club night\n" + "\n".join(GAME), ["r1c1=5 # good", *GAME[1:]], json.dumps(GAME),
            np.ma.array([*GAME, "r3c3=2"], mask=[0] * 5 + [1]), [" R1 C1 = 5!", *GAME[1:], "# end"],
        ):
            review = mtb.review("3x3", moves)
            self.assertEqual((review.first_loss, review.second_loss), (103, 0))
            self.assertEqual(review.moves[-1].best, mtb.Move(1, 2, 2))
        self.assertEqual(mtb.review("10/00", "2. r2c2=3").record, "10/00 r2c2=3")

    def test_a_row_with_no_moves_has_no_winner(self):
        for moves in [], "", None, np.nan, [np.nan, ""], pd.NA, np.ma.masked, "# absent", "1. 2.":
            self.assertRaisesRegex(mtb.BadInputError, "no move", mtb.review, "3x3", moves)

    def test_what_has_no_order_is_refused(self):
        for moves in set(GAME), frozenset(GAME), dict.fromkeys(GAME):
            self.assertRaisesRegex(mtb.BadInputError, "order", mtb.review, "3x3", moves)
        self.assertRaisesRegex(mtb.BadInputError, "order", mtb.stones, {1, 0, 5})

    def test_a_whole_record_and_its_result(self):
        record = " ".join(["3x3 handicap=-71", *GAME, "r3c3=2 r3c1=6 r2c1=7 r3c2=8"])
        review = mtb.review(record, handicap=40)
        self.assertEqual((review.winner, review.margin, review.first_score, review.record),
                         ("draw", -71, 363, record))
        self.assertEqual(asdict(review), ask_mtb("review", record))
        self.assertEqual(mtb.review([[5, 0], [0, 0], [0, 0]], "r2c1=1").record, "50/00/00 r2c1=1")

    def test_a_handicap_as_a_data_frame_holds_it(self):
        for points, cells in [
            (40, ["40", " 40.0 ", 40.0, np.float32(40), "even", "Even"]),
            (0, [np.ma.masked, "", None, np.nan, np.float32("nan"), pd.NA, pd.NaT]),
        ]:
            for cell in cells:
                self.assertEqual(mtb.review("3x3", GAME, cell).handicap, points, cell)
        self.assertRaisesRegex(mtb.BadInputError, "thousands", mtb.best, "3x4", handicap="3.000")
        for cell in "40.5", "1_000", "1,000", "nan", "4 0":
            self.assertRaisesRegex(mtb.BadInputError, "whole", mtb.best, "3x4", handicap=cell)

    def test_an_even_handicap_is_that_of_the_empty_board(self):
        boards = ["4x4", "500/000/000", "900/000/000", "2x3"]
        self.assertEqual(mtb.winners(boards, "even").tolist(), [0, 0, -1, 0])
        self.assertEqual([mtb.best(board, handicap="even").winner for board in boards],
                         ["draw", "draw", "second", "draw"])
        self.assertEqual(mtb.move_winners(["4x4"], "even").max(), 0)

    def test_a_review_that_runs_out_of_time_names_its_move_and_has_no_bounds(self):
        with self.assertRaisesRegex(mtb.TimeLimitError, "move 6, r1c2=8") as caught:
            mtb.Tables(time_limit=1e-9).review("0,0,0,0/5,0,0,10/6,0,9,0/7,0,0,0 r1c2=8")
        self.assertEqual((caught.exception.lower_bound, caught.exception.upper_bound), (None, None))

    def test_cells_are_an_array(self):
        cells = mtb.cells(mtb.play("2x3", "r2c1=6"))
        self.assertEqual((cells.dtype, cells.tolist()), (np.int32, [[0, 0, 0], [6, 0, 0]]))
        self.assertRaisesRegex(mtb.BadInputError, "repeated", mtb.cells, [[1, 1]])

    def test_a_bad_game_names_its_move(self):
        for moves, message in [
            (["r1c1=5", "r1c1=4"], "move 2: r1c1 already holds 5"),
            (["r1c1=5", "??", "r2c3=4"], "move 2: '..' is not a move"),
            (["r1c1=5", "#1, r2c2=9"], "move 2: .* may hide moves"),
            (["r1c1=5 r2c2=9"], "move 1: .* is not a move"),
            (["r1c1=5", "# forgot", "r2c3=4"], "move 2 is missing"),
            (np.ma.array(GAME, mask=[0, 1, 0, 0, 0]), "move 2 is missing"),
            ([mtb.Move(257, 1, 5)], "whole numbers"),
            ("r1c1=5 r2c2=9\nr2c3=4\nr1c2=3", "line 2 has one move"),
            (["r1c1=5", None, "r2c2=9"], "move 2 is missing"),
            ([None, "r2c2=9"], "move 1 is missing"),
            (["r1c1=5", pd.NA, "r2c2=9"], "move 2 is missing"),
            (",r2c2=9", "move 1 is missing"),
            ("\tr2c2=9", "move 1 is missing"),
            (["r4c1=5"], "off the 3x3 board"),
            ([(1, 1, 5)], "each a Move or text"),
            (5, "each a Move or text"),
            (itertools.repeat(None), "up to 16"),
            (["r1c1=5\0"], "valid text"),
        ]:
            self.assertRaisesRegex(mtb.BadInputError, message, mtb.review, "3x3", moves)
        self.assertRaisesRegex(mtb.BadInputError, "repeated", mtb.review, [[1, 1], [0, 0]], [])
        self.assertRaises(mtb.BadInputError, mtb.review, "3x3", GAME, "fair")

    def test_play_makes_one_legal_move(self):
        self.assertEqual(mtb.play("3x3", "r1c1=5"), "500/000/000")
        self.assertEqual(mtb.play([[5, 0, 0], [0, 0, 0]], mtb.Move(2, 3, 1)), "500/001")
        for move in "r1c1=4", "r2c2=5", "r2c2=10", "r0c1=1", "a1", None, mtb.Move(-1, 1, 1):
            self.assertRaises(mtb.BadInputError, mtb.play, "500/000/000", move)

    def test_the_canonical_order_gives_the_canonical_form(self):
        for board, ply in itertools.product(("3x3", "2x8", "5x3", "1x4"), range(5)):
            for cells in mtb.sample(board, ply, 20, seed=0):
                rows, cols = (np.array(order) - 1 for order in mtb.canonical_order(cells))
                canonical = mtb.canonical(cells).replace("/", ",").strip(",")
                digits = canonical.split(",") if cells.size > 9 else canonical.replace(",", "")
                self.assertEqual(cells[rows][:, cols].ravel().tolist(), list(map(int, digits)))
                self.assertEqual((len(set(rows)), len(set(cols))), cells.shape)
        found = ask_mtb("canon", "500/000/001")
        self.assertEqual(mtb.canonical_order("500/000/001"), (found["rows"], found["cols"]))

    def test_the_book_wins_on_a_real_board_against_every_reply(self):
        path, example = self.folder() / "book.jsonl", TOP / "docs/examples/book.py"
        path.write_text(run(BUILD / "mtb", "strategy", "3x3", "--side", "first", "--json"))
        self.assertEqual(run(sys.executable, example, path, "500/000/001"), "r1c3=9\n")
        functions = runpy.run_path(str(example))
        book = functions["read_book"](path.read_text().splitlines())
        positions = {"000/000/000"}
        for _ in range(5):
            played = {mtb.play(each, functions["book_move"](book, each)) for each in positions}
            positions = {
                each[:at] + number + each[at + 1:]
                for each in played for at, cell in enumerate(each) if cell == "0"
                for number in set("123456789") - set(each)
            }
        full = np.array([[list(map(int, row)) for row in each.split("/")] for each in played])
        self.assertEqual((full.prod(2).sum(1) - full.prod(1).sum(1)).min(), 40)

    def test_the_opponent_is_the_programs(self):
        for level, seed in itertools.product(("perfect", "good", "careless", "random"), range(4)):
            played = run(BUILD / "mtb", "play", "500/000/000", "--side", "first", "--opponent",
                         level, "--seed", seed, input="").split()[-1]
            self.assertEqual(str(mtb.choose_move("500/000/000", level, seed=seed)), played)
        self.assertGreater(len({mtb.choose_move("4x4", "random") for _ in range(20)}), 3)
        self.assertIsNone(mtb.choose_move("12/34", "careless"))
        self.assertRaisesRegex(mtb.BadInputError, "careless", mtb.choose_move, "3x3", "easy")

    def test_puzzles_are_the_programs(self):
        for board, ply, hard, handicap in ("3x3", 3, True, 0), ("3x4", 6, False, "even"):
            printed = run(BUILD / "mtb", "puzzles", board, ply, 20, "--json", "--seed", 9,
                          "--handicap", handicap, *["--hard"] * hard)
            puzzles = mtb.puzzles(board, ply, 20, seed=9, hard=hard, handicap=handicap)
            self.assertEqual([*map(asdict, puzzles)], [*map(json.loads, printed.splitlines())])
            self.assertEqual(len(puzzles), 20)
        self.assertEqual(len(mtb.puzzles("3x3", 2, 10)), 3)
        self.assertNotEqual(mtb.puzzles("3x3", 5, 3), mtb.puzzles("3x3", 5, 3))
        with self.assertWarnsRegex(UserWarning, "even"):
            self.assertEqual(mtb.puzzles("3x4", 5, 1), [])
        self.assertRaises(mtb.BadInputError, mtb.puzzles, "3x3", 10, 1)

    def test_a_hunt_that_runs_out_of_time_keeps_its_puzzles(self):
        with self.assertRaises(mtb.TimeLimitError) as caught:
            mtb.Tables(time_limit=1e-9).puzzles("3x3", 6, 1000, seed=10)
        found = caught.exception.puzzles
        self.assertEqual(found, mtb.puzzles("3x3", 6, max(len(found), 1), seed=10))
