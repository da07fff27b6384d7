"""Threads and Ctrl-C. With no table and no time limit, the search of 4x4 outlasts any test."""

import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from support import Case, run

import mtb


def wait_for_work(clock):
    started = time.clock_gettime(clock)
    while time.clock_gettime(clock) < started + 0.2:
        time.sleep(0.01)


def long_calls(tables):
    return [
        tables.margin, tables.best, tables.moves, tables.line,
        lambda board: tables.margins([board] * 3), lambda board: tables.move_winners([board]),
    ]


class Threads(Case):
    def test_other_threads_run_during_a_search_and_ctrl_c_stops_it(self):
        tables = mtb.Tables(self.generate("2x2"), time_limit=None)
        main = threading.get_ident()
        self.addCleanup(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)

        def interrupt_once_it_is_searching(clock):
            wait_for_work(clock)
            answers.append(tables.margin("3x3"))
            signal.pthread_kill(main, signal.SIGINT)

        for ask in long_calls(tables):
            answers = []
            clock = time.pthread_getcpuclockid(main)
            other = threading.Thread(target=interrupt_once_it_is_searching, args=[clock])
            other.start()
            self.assertRaises(KeyboardInterrupt, ask, "4x4")
            other.join()
            self.assertEqual(answers, [40])

    def test_a_signal_is_handled_in_the_middle_of_a_stone_game(self):
        tables = mtb.Tables()
        self.addCleanup(signal.signal, signal.SIGVTALRM, signal.getsignal(signal.SIGVTALRM))
        self.addCleanup(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, lambda *_: tables.cancel())
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.01, 0.01)
        self.assertRaises(mtb.CancelledError, tables.stones, range(65536))

    def test_cancel_stops_the_calls_of_other_threads_and_no_later_one(self):
        tables = mtb.Tables(self.generate("2x2"), time_limit=None)
        with ThreadPoolExecutor(1) as pool:
            clock = time.pthread_getcpuclockid(pool.submit(threading.get_ident).result())
            for ask in long_calls(tables):
                future = pool.submit(ask, "4x4")
                wait_for_work(clock)
                tables.cancel()
                self.assertRaises(mtb.CancelledError, future.result)
                self.assertEqual(tables.margin("3x3"), 40)

    def test_cancel_counts_while_boards_are_being_read(self):
        tables = mtb.Tables()
        boards = (tables.cancel() or board for board in ["3x3"])
        self.assertRaises(mtb.CancelledError, tables.margins, boards)

    def test_cancel_stops_the_reading_of_a_long_list(self):
        tables, read = mtb.Tables(), []

        def cells():
            read.append(tables.cancel())
            yield from [0] * 9

        self.assertRaises(mtb.CancelledError, tables.margins, [cells() for _ in range(100_000)])
        self.assertLess(len(read), 10_000)

    def test_python_exits_cleanly_with_daemon_threads_at_work(self):
        script = """
import mtb, threading, time
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)  # so that each thread asks for the GIL while the interpreter exits
tables, started, slow = mtb.Tables(threads=4), threading.Semaphore(0), Slow()
def work():
    tables.margins(mtb.sample("4x4", 6, 100_000, seed=0), progress=lambda *_: started.release())
for _ in range(8):
    threading.Thread(target=work, daemon=True).start()
    started.acquire()
time.slow = slow
del slow
print("done")"""
        self.assertEqual(run(sys.executable, "-c", script), "done\n")

    def test_threads_share_tables(self):
        thin = mtb.Tables(self.generate("3x3", "--max-ply", 3), cache=0)
        positions = [*mtb.ply("3x3", 3)[0], *mtb.ply("3x3", 4)[0][::9]]
        with ThreadPoolExecutor(6) as pool:
            found = list(pool.map(lambda rows: (thin.margin(rows), thin.line(rows)), positions))
        self.assertEqual(found, [(mtb.margin(rows), mtb.line(rows)) for rows in positions])
