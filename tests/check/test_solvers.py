"""Tours as solvers write them: successors, links, TSPLIB, PGN and XML."""

import json
import random
import unittest
from itertools import pairwise, product

from checking import NAMES, OPEN, CheckTest, lines, numbered, rows


class Solvers(CheckTest):
    def setUp(self):
        super().setUp()
        found = self.knight("tour", "5x6", "--closed", "--seed", 2, "--format", "json").stdout
        self.squares = [tuple(square) for square in json.loads(found)["squares"]]
        self.numbers = [6 * row + col for row, col in self.squares]

    def successors(self, order, base=0):
        return [after + base for _, after in sorted(pairwise([*order, order[0]]))]

    def test_successors(self):
        for base, options in product((0, 1), ((), ("--as", "successors"), ("--board", "5x6"))):
            after = self.successors(self.numbers, base)
            grid = rows(after[first : first + 6] for first in range(0, 30, 6))
            for text in grid, f"succ = {after};", lines(f"{i}: {n}" for i, n in enumerate(after)):
                self.assert_valid(text, *options, kind="closed tour")
        path = [5 * row + col for row, col in OPEN]
        for end in -1, path[-1], 25:
            self.assert_valid(str([after for _, after in sorted(pairwise([*path, end]))]))

    def test_successors_that_make_no_tour(self):
        after = self.successors(self.numbers)
        one, other = self.numbers[3], self.numbers[17]
        after[one], after[other] = after[other], after[one]
        self.assertIn("separate paths or cycles", self.fault(str(after), "--partial"))
        after[one] = after[other]
        self.assertIn("meet on one square", self.fault(str(after), "--as", "successors"))

    def test_every_successor_counts(self):
        after = self.successors(self.numbers)
        labelled = [f"next[{place}] = {number}" for place, number in enumerate(after)]
        self.assert_valid(lines(labelled), "--as", "successors", kind="closed tour")
        for options in (), ("--as", "successors"), ("--board", "5x6"):
            for text in (
                str([*after, -1]),
                str([*after, 30]),
                str([-5, *after[1:]]),
                lines(f"{ {3: 9, 9: 3}.get(place, place) }: {n}" for place, n in enumerate(after)),
            ):
                self.check(text, *options, status=2)

    def test_links(self):
        dice = random.Random(1)
        links = [dice.sample(link, 2) for link in pairwise([*self.squares, self.squares[0]])]
        dice.shuffle(links)
        for spell in (
            lambda a, b: f"arc({a[0]},{a[1]},{b[0]},{b[1]}).",
            lambda a, b: f"{a} -- {b}",
            lambda a, b: f"{'abcdef'[a[1]]}{5 - a[0]}-{'abcdef'[b[1]]}{5 - b[0]}",
            lambda a, b: f"{6 * a[0] + a[1] + 1} {6 * b[0] + b[1] + 1}",
        ):
            moves = [spell(*link) for link in links]
            for options in (), ("--as", "links"):
                self.assert_valid(lines(moves), *options, kind="closed tour")
                self.assertIn("separate", self.fault(lines(moves[:9] + moves[11:]), *options))
                self.assertIn("meet", self.fault(lines([*moves, moves[4]]), *options))

    def test_a_gap_among_moves_in_order_is_a_fault(self):
        moves = [f"{a} -> {b}" for a, b in pairwise([*self.squares, self.squares[0]])]
        self.assert_unreadable(lines(moves[:9] + moves[10:]), "starts a move, but not where")

    def test_tsplib(self):
        def tour_file(vertices, dimension):
            head = f"NAME : k.{dimension}.tour\nCOMMENT : Length = 30\nTYPE : TOUR\n"
            return f"{head}DIMENSION : {dimension}\nTOUR_SECTION\n{lines(vertices)}-1\nEOF\n"

        vertices = [number + 1 for number in self.numbers]
        self.assert_valid(tour_file(vertices, 30), kind="closed tour")
        self.assert_valid(tour_file([*vertices, -1], 30), kind="closed tour")
        for dimension in 25, 36:
            self.assert_unreadable(tour_file(vertices, dimension), "does not agree")
        self.assertIn("DIMENSION", self.fault(tour_file(vertices[1:], 30), "--board", "5x6"))
        ring = self.file("ring", "...\n.X.\n...\n")
        self.assert_valid(
            tour_file([1, 5, 6, 2, 8, 4, 3, 7], 8), "--board", ring, kind="closed tour"
        )

    def test_pgn(self):
        def game(position, names):
            moves = " ".join(numbered(f"N{name} --" for name in names))
            return f'[Site "?"]\n[Round "1"]\n[FEN "{position} w - - 0 1"]\n\n{moves} *\n\n'

        self.assert_valid(game("N4/5/5/5/5", NAMES[1:]))
        self.assertEqual(self.check(game("N4/5/5/5/5", NAMES[1:]) * 2).stdout.count("valid"), 2)
        self.assertIn("visited before", self.fault(game("5/5/1N3/5/5", NAMES)))
        self.assertIn("of the 64 squares", self.fault(game("8/8/8/N7/8/8/8/8", NAMES[1:])))

    def test_a_solvers_xml(self):
        values = " ".join(map(str, self.numbers))
        text = f'<answer cost="0">\n <vars> x[] </vars>\n <vals> {values} </vals>\n</answer>\n'
        self.assert_valid(text, kind="closed tour")


if __name__ == "__main__":
    unittest.main()
