"""Exceptions, Ctrl-C and threads."""

import pickle
import signal
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from package import knight

from command import CommandTest


class Exceptions(CommandTest):
    def test_impossible(self):
        with self.assertRaises(knight.Impossible) as caught:
            knight.tour(knight.Board(3, 4, holes=[(0, 0), (2, 0), (0, 3), (2, 3)]))
        self.assertIn((1, 1), caught.exception.culprits)
        copy = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual(
            (copy.args, copy.culprits), (caught.exception.args, caught.exception.culprits)
        )
        self.assertRaises(knight.Impossible, knight.distance, 3, (0, 0), (1, 1))
        self.assertRaises(knight.Impossible, knight.samples, 5, 1, closed=True)

    def test_undecided(self):
        self.assertRaisesRegex(knight.Undecided, "time limit", knight.count, 8, time_limit=0.01)
        self.assertRaisesRegex(knight.Undecided, "memory", knight.tour, 999, seed=1, memory=9999)

    def test_system_failure(self):
        blocked = self.folder / self.file("plain", "") / "below"
        self.assertRaises(knight.SystemFailure, knight.count, 6, checkpoint=blocked)

    def test_bad_input(self):
        calls = [
            lambda: knight.Board(0),
            lambda: knight.Board(2**64 + 8),
            lambda: knight.Board(8.5),
            lambda: knight.Board(8, wrap="sphere"),
            lambda: knight.Board(8, start="a1\0"),
            lambda: knight.Board(8, holes=[(1, 2, 3)]),
            lambda: knight.Board.from_map("..\n.?\n"),
            lambda: knight.Board.from_mask([1, 0]),
            lambda: knight.Path(8, [(0.5, 1)]),
            lambda: knight.Path(8, [(8, 0)]),
            lambda: knight.tour(8, seed=-1),
            lambda: knight.tour(8, closed="yes"),
            lambda: knight.tour(8, time_limit=0),
            lambda: knight.tour(knight.Board.infinite()),
            lambda: knight.tour(8).steps(60, 65),
            lambda: knight.tour(8).text("yaml"),
            lambda: knight.route(8, "a1"),
            lambda: knight.check("no tour"),
            lambda: knight.check([(0, 0), (1,)]),
        ]
        for number, call in enumerate(calls):
            with self.subTest(number):
                self.assertRaises(knight.BadInput, call)

    def test_an_exception_in_a_callback_comes_through(self):
        tour = knight.tour(8)
        with mock.patch("knight._job.string_at", side_effect=MemoryError):
            self.assertRaises(MemoryError, tour.text)


class Threads(CommandTest):
    def test_ctrl_c_ends_a_long_call(self):
        # A shell starts background jobs with the signal ignored.
        self.addCleanup(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )
        saved = self.folder / "saved"

        def interrupt_once_begun():
            while not saved.exists():
                time.sleep(0.01)
            signal.raise_signal(signal.SIGINT)

        interrupter = threading.Thread(target=interrupt_once_begun, daemon=True)
        interrupter.start()
        with self.assertRaises(KeyboardInterrupt):
            knight.count((8, 9), checkpoint=saved, threads=1)
        interrupter.join()
        self.assertEqual(threading.enumerate(), [threading.main_thread()])
        self.assertEqual(knight.count(5), 864)

    def test_threads_share_a_board(self):
        board = knight.Board(10, holes=["a1", "b1"])

        def work(seed):
            tour = knight.tour(board, seed=seed, start=(0, seed % 10))
            return tour.text(), knight.check(tour), knight.distance(board, "c1", (0, seed % 10))

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(work, range(60))), list(map(work, range(60))))


if __name__ == "__main__":
    unittest.main()
