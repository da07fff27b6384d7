"""The package against the program, and against published figures."""

import json
import random
from dataclasses import asdict

import numpy as np
import pandas as pd
from support import BUILD, Case, ask_mtb, run

import mtb


def sample(seed):
    """Positions as rows: from tables, by search, and full."""
    chance = random.Random(seed)
    for rows, cols, ply in [(3, 3, 0), (3, 3, 3), (3, 3, 9), (2, 2, 1), (3, 4, 5), (4, 4, 9)]:
        cells = chance.sample(range(1, rows * cols + 1), ply) + [0] * (rows * cols - ply)
        chance.shuffle(cells)
        yield [cells[row * cols:(row + 1) * cols] for row in range(rows)]


class Answers(Case):
    def test_published_figures(self):
        self.assertEqual(mtb.margin("000/000/005"), 40)
        self.assertEqual(mtb.best("3x3").first_score, 406)
        self.assertEqual(str(mtb.best("3x3").move), "r1c1=5")
        self.assertEqual([mtb.best("3x3", handicap=points).winner for points in (39, 40, 41)],
                         ["first", "draw", "second"])
        self.assertEqual(mtb.margin("4x4"), -1034)
        self.assertEqual(mtb.stones([1, 0, 1, 100]).grundy, 5)
        self.assertEqual(run(BUILD / "mtb", "--version").split()[1], mtb.__version__)

    def test_fields_are_those_of_the_json(self):
        for seed in range(4):
            quick = bool(seed % 2)
            for rows in sample(seed):
                words = ["/".join(",".join(map(str, row)) for row in rows)]
                words += ["--margin-only"] * quick
                self.assertEqual(asdict(mtb.best(rows, margin_only=quick)), ask_mtb("best", *words))
                for name in "moves", "line":
                    found = getattr(mtb, name)(rows, margin_only=quick)
                    self.assertEqual(list(map(asdict, found)), ask_mtb(name, *words)[name])
                self.assertEqual(mtb.margin(rows), ask_mtb("score", words[0])["margin"])
                self.assertEqual(mtb.canonical(rows), ask_mtb("canon", words[0])["canonical"])

    def test_stones(self):
        for sizes in [1, 0, 1, 100], [2, 1], [7], [2**63 - 1] * 5000:
            fields = json.loads(json.dumps(asdict(mtb.stones(iter(sizes)))))
            self.assertEqual(fields, ask_mtb("stones", *sizes))
        self.assertEqual(mtb.stones(np.array([1, 0, 1, 100])).to_piles, (2, 3))

    def test_pairings(self):
        self.assertEqual(mtb.pairing("590/000/000").margin, 187)
        for position in "3x3", "400/000/000", "2x3", "12/30", "12/34":
            fields = json.loads(json.dumps(asdict(mtb.pairing(position))))
            self.assertEqual(fields, ask_mtb("pairing", position))
        self.assertRaisesRegex(mtb.BadInputError, "at most 9", mtb.pairing, "2x5")

    def test_positions_as_people_hold_them(self):
        rows = [[0, 0, 0], [0, 0, 0], [0, 1, 9]]
        for position in (
            tuple(map(tuple, rows)),
            [[cell or None for cell in row] for row in rows],
            np.array(rows, np.uint8),
            np.array(rows, float),
            pd.DataFrame(rows),
            np.ma.masked_equal([[0, 5, 0], [0, 0, 0], [0, 1, 9]], 5),
            list(np.ma.masked_equal([[0, 5, 0], [0, 0, 0], [0, 1, 9]], 5)),
            sum(rows, []),
            np.ravel(rows),
            zip(*zip(*rows)),
            map(iter, rows),
            "\ufeff0 0 0\r\n0 0 0\r\n\r\n0 1 9",
        ):
            self.assertEqual(mtb.margin(position), -1)

    def test_a_ply_is_the_dump(self):
        cells, margins = mtb.ply("3x4", 2)
        lines = [
            "/".join(",".join(map(str, row)) for row in rows) + f"\t{margin}"
            for rows, margin in zip(cells.tolist(), margins)
        ]
        self.assertEqual(lines, run(BUILD / "mtb", "dump", "3x4", 2).splitlines())

    def test_a_ply_is_two_ordinary_arrays(self):
        cells, margins = mtb.ply("3x3", 4)
        for array, shape in (cells, (10584, 3, 3)), (margins, (10584,)):
            self.assertEqual((type(array), array.dtype, array.shape), (np.ndarray, np.int32, shape))
        self.assertEqual((np.sum(margins == 0), np.sum(-1 * margins < 0)), (70, 9350))
        cells, margins = mtb.ply("3x3", 9)
        self.assertTrue((cells.prod(2).sum(1) - cells.prod(1).sum(1) == margins).all())

    def test_a_move_is_the_same_wherever_it_came_from(self):
        best, moves = mtb.best("3x3").move, mtb.moves("3x3")
        same = [best, moves[0], mtb.moves("3x3", margin_only=True)[0], mtb.line("3x3")[0],
                mtb.Move(*np.array([1, 1, 5]))]
        self.assertIn(best, moves)
        self.assertEqual((len(set(same)), same.count(best), len(set(moves))), (1, 5, 81))
        self.assertNotEqual(best, (1, 1, 5))

    def test_other_tables(self):
        mine = self.generate("2x4")
        self.assertEqual(mtb.Tables(mine).best("2x4").source, "table")
        self.assertEqual(mtb.Tables(str(mine)).best("3x3").source, "search")
        both = mtb.Tables(mine, mtb.SHIPPED, search=False)
        self.assertEqual((both.margin("2x4"), both.margin("3x3")), (387, 40))
