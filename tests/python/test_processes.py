"""Pickling, and pools of processes."""

import copy
import multiprocessing
import pickle

from support import Case

import mtb


class Processes(Case):
    def test_a_pool_can_follow_a_call_on_threads(self):
        boards = mtb.sample("4x4", 8, 200)
        margins = mtb.Tables(threads=3).margins(boards).tolist()
        mine = mtb.Tables(self.generate("2x2"), search=False, threads=2)
        for method in "fork", "spawn":
            with multiprocessing.get_context(method).Pool(2) as pool:
                self.assertEqual(pool.map(mtb.margin, ["3x3", "4x4"]), [40, -1034])
                self.assertEqual(pool.apply(mtb.margins, [boards]).tolist(), margins)
                self.assertEqual(pool.apply(mine.best, ["2x2"]), mine.best("2x2"))
                self.assertRaises(mtb.MissingTableError, pool.apply, mine.margin, ["3x3"])
                for ask in mtb.moves, mtb.line, mtb.canonical:
                    self.assertEqual(pool.apply(ask, ["3x3"]), ask("3x3"))
                drawn = pool.starmap(mtb.sample, [("4x4", 12, 1)] * 4, chunksize=1)
                self.assertEqual(len({boards.tobytes() for boards in drawn}), 4)
                self.assertEqual(pool.apply(mtb.stones, [[1, 0, 1]]), mtb.stones([1, 0, 1]))

    def test_every_public_name_and_error_pickles(self):
        for name in set(mtb.__all__) - {"Position"}:
            pickle.loads(pickle.dumps(getattr(mtb, name)))
        with self.assertRaises(mtb.BadInputError) as caught:
            mtb.margins(["3x3", "55"])
        error = copy.deepcopy(caught.exception)
        self.assertEqual((error.index, str(error)), (1, str(caught.exception)))
        for array in *mtb.ply("3x3", 1), mtb.move_margins(["500/000/000"]):
            self.assertEqual(pickle.loads(pickle.dumps(array)).tolist(), array.tolist())
