"""Forecasts, and the refusal of hopeless counts. How near they come is a matter for `bench`."""

import re
import unittest

from command import CommandTest


class Forecasts(CommandTest):
    def forecast(self, line):
        out = self.knight("count", *line.split(), "--forecast").stdout
        found = re.fullmatch(r"about (\d+(?:\.\d+)?) s and (\d+(?:\.\d+)?) GiB\n", out)
        self.assertTrue(found, out)
        return float(found[1]), float(found[2])

    def board(self, side, **marks):
        """A square map, with these marks in its middle row."""
        rows = [["."] * side for _ in range(side)]
        for mark, col in marks.items():
            rows[side // 2][col] = mark.removeprefix("step")
        return self.file("board.txt", "".join(" ".join(row) + "\n" for row in rows))

    def test_every_method_has_one(self):
        self.file("clue.txt", ". . . . . . .\n" * 3 + ". 10 . . . . .\n" + ". . . . . . .\n" * 3)
        for line in (
            "1",
            "4 --closed",
            "7x8 --open --distinct --series",
            "5x5000 --series",
            "5x6 --wrap torus",
            "clue.txt",
        ):
            with self.subTest(line):
                self.assertGreater(min(self.forecast(line)), 0)

    def test_they_grow_with_the_count(self):
        for small, large in (
            ("6 --closed", "8x10 --closed --memory 500M"),
            ("3x100", "3x1000000000"),
        ):
            for little, much in zip(self.forecast(small), self.forecast(large), strict=True):
                self.assertGreater(much, 10 * little)

    def test_a_board_whose_patterns_take_long_is_still_probed(self):
        seconds, _ = self.forecast("10x11 --closed --memory 16G")
        self.assertGreater(seconds, 1e6)

    def test_paths_that_cannot_cross_need_little_memory(self):
        _, memory = self.forecast("22 --closed --leaper 0,1 --memory 100G")
        self.assertLess(memory, 40)

    def test_what_has_no_forecast_says_so(self):
        for options in "--estimate", "--checkpoint saved", "--magic rows":
            self.knight("count", 6, "--forecast", *options.split(), status=2)
        self.assertFalse((self.folder / "saved").exists())
        self.assertIn("too wide", self.knight("count", 40, "--forecast", status=3).stderr)

    def test_hopeless_counts_are_refused(self):
        def assert_refused(*question):
            told = self.knight("count", *question, "--time-limit", 100, status=3).stderr
            self.assertIn("too wide", told)

        assert_refused(self.board(16, X=8))
        assert_refused(self.board(20, step100=8))
        assert_refused(self.board(11, step51=5))
        assert_refused("3x1000000000")
        assert_refused("10x100", "--closed", "--memory", "100G")
        assert_refused(40, "--leaper", "king", "--closed")
        assert_refused("6x6x6", "--closed")
        assert_refused("10x11", "--closed", "--memory", "1G")  # only a whole forecast shows this

    def test_long_counts_are_not(self):
        for question in "9", "10 --closed --checkpoint saved", "3x1000000", "3x1000000000 --series":
            told = self.knight("count", *question.split(), "--time-limit", 0.7, status=3).stderr
            self.assertIn("time limit", told)


if __name__ == "__main__":
    unittest.main()
