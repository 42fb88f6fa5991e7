"""--magic in the command."""

import json
import unittest

from command import CommandTest


def sums_of(grid):
    rows = [[int(step) for step in line.split()] for line in grid.splitlines()]
    return {sum(row) for row in rows}, {sum(col) for col in zip(*rows, strict=True)}


class Magic(CommandTest):
    def test_tours_have_their_sums(self):
        for board, sums in ("8", ({260}, {260})), ("8x12", ({582}, {388})), ("12", ({870}, {870})):
            grid = self.knight("tour", board, "--magic", "both").stdout
            self.assertEqual(sums_of(grid), sums)
            self.knight("check", "-", "--magic", "both", stdin=grid)
        for board, total in ("10", 505), ("20x10", 2010):
            grid = self.knight("tour", board, "--magic", "cols", "--seed", 2).stdout
            self.assertEqual(sums_of(grid)[1], {total})

    def test_it_combines_with_a_symmetry_and_a_start(self):
        options = "--magic", "both", "--closed", "--symmetry", "half-turn"
        grid = self.knight("tour", "8", *options).stdout
        verdict = json.loads(self.knight("check", "-", "--format", "json", stdin=grid).stdout)
        self.assertEqual((verdict["magic"], verdict["symmetry"]), ("semi", "half-turn"))
        grid = self.knight("tour", "8", "--magic", "rows", "--start", "c3").stdout
        self.knight("check", "-", "--magic", "rows", "--start", "c3", stdin=grid)

    def test_the_tour_is_the_one_that_passed(self):
        """On these a search goes on to other tours, which do not fit, before it stops."""
        for line in (
            "2x6 --wrap torus --leaper 1,2+0,3 --require 1,5-1,0 --closed --magic cols",
            "4 --leaper 1,2+0,3 --require 1,0-0,2 --forbid 3,3-0,3 --closed --magic cols "
            "--symmetry half-turn",
        ):
            self.knight("tour", *line.split(), "--samples", 30)

    def test_required_links_guide_the_search(self):
        options = "--magic", "rows", "--require", "d4-f5 c3-e4 b5-d6 f3-g5"
        self.knight("check", "-", *options, stdin=self.knight("tour", 8, *options).stdout)

    def test_a_forbidden_move_within_a_quarte_leaves_the_other_ways(self):
        options = "--magic", "both", "--forbid", "d4-b3"
        for more in (), ("--symmetry", "half-turn"):
            grid = self.knight("tour", 8, *options, *more, "--time-limit", 60).stdout
            self.knight("check", "-", *options, stdin=grid)

    def test_samples_differ(self):
        options = "--magic", "cols", "--samples", "6", "--format", "json"
        lines = self.knight("tour", "4x7", *options).stdout
        self.assertEqual(len(set(lines.splitlines())), 6)
        self.knight("check", "-", "--magic", "cols", stdin=lines)

    def test_each_none_has_its_reason(self):
        for board, lines, words in (
            ("10", "both", "every second row meets every second column"),
            ("6x102", "both", "every second row meets every second column"),
            ("7", "cols", "each column would have to add up to 175"),
            ("6x7", "rows", "903, which 6 rows cannot share"),
            ("4x8", "both", "exhaustive search"),
            ("3", "both", "no move leads to or from"),
        ):
            self.assertIn(words, self.knight("tour", board, "--magic", lines, status=1).stderr)

    def test_check_names_two_lines(self):
        grid = "1 4 7 10\n12 9 2 5\n3 6 11 8\n"
        fault = self.knight("check", "-", "--magic", "rows", stdin=grid, status=1).stdout
        self.assertIn("the row of 0,0 (a3) adds up to 22, and that of 1,0 (a2) to 28", fault)
        self.knight("check", "-", "--magic", "cols", "--each-line", stdin="a1 b3\n", status=1)

    def test_what_is_not_served_is_refused(self):
        for line in (
            "tour 4x4x4",
            "tour 8 --starts",
            "tour 8 --longest",
            "tour 8 --fewest turns",
            "tour 8 --method warnsdorff",
            "tour 8 --uniform --seed 1",
            "tour 8 --hint",
            "tour 10 --proof -",
            "count 6 --series",
            "count 6 --distinct",
            "count 6 --estimate",
            "check - --route",
        ):
            self.knight(*line.split(), "--magic", "both", stdin="a1 b3", status=2)

    def test_what_is_out_of_reach_is_undecided(self):
        self.assertIn("4096", self.knight("tour", "100", "--magic", "both", status=3).stderr)
        self.assertIn("not begun", self.knight("count", "12", "--magic", "rows", status=3).stderr)


if __name__ == "__main__":
    unittest.main()
