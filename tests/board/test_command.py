"""Compound pieces, boxes and graphs at the command line: their files, checks and proofs."""

import itertools
import json
import random
import subprocess
import sys
import unittest

from command import KNIGHT, ROOT, CommandTest

HEAD = "NAME : ring\nTYPE : HCP\nDIMENSION : 4\n"
EDGES = HEAD + "EDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n1 2\n2 3\n3 4\n4 1\n"
RINGS = [
    EDGES + "-1\nEOF\n",
    EDGES + "1 1\n2 1\nEOF",
    "DIMENSION: 4\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n1 2\n 4 -1\n3 2 4 -1\n-1\n",
    EDGES + "1 3\n2 4\n-1\nFIXED_EDGES :\n1 2\n2 3\n-1\nEOF\n",
    "c a ring\np edge 4 4\ne 1 2\ne 2 3\nc between\n\ne 3 4\ne 4 1\n",
    "p 4 4\nc as in the FHCP set\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n",
    "# from a script\np edge 4 4\n1 2 {}\n2 3\n3,4\n4\t1\n",
]


class Counts(CommandTest):
    def test_published_values(self):
        """OEIS A140519 and A158651, and the 4-cube of A066037; the rest by plain search."""
        for question, count in {
            "4 --piece king --closed": 2830,
            "6 --piece king --closed": 22853860116,
            "5 --leaper king --directed": 729237344,
            "2x3x4 --closed": 12132,
            "2x3x4 --directed": 1909472,
            "5 --piece 0,3+2,2 --directed": 12400,
            "6 --piece 0,3+2,2 --closed": 13138,
            "2x2x2x2 --piece 0,1 --closed": 1344,
        }.items():
            self.assertEqual(int(self.knight("count", *question.split()).stdout), count, question)

    def test_a_long_listing_of_a_box_has_each_tour_whole(self):
        tours = self.knight("tour", "2x3x4", "--closed", "--all", "--format", "json").stdout
        self.assertEqual(len(set(tours.splitlines())), 12132)
        self.assertEqual(
            self.knight("check", "-", "--each-line", stdin=tours).stdout.count("valid closed"),
            12132,
        )


class GraphFiles(CommandTest):
    def test_each_form_is_read(self):
        for text in RINGS:
            done = self.knight("tour", "-", "--closed", "--start", 1, "--end", 4, stdin=text)
            self.assertEqual(done.stdout, "1\n2\n3\n4\n")
            self.assertEqual(self.knight("count", "-", "--closed", stdin=text).stdout, "1\n")

    def test_damage_is_named_with_its_line(self):
        for text, message in {
            EDGES: "9:1: the file ends in a list",
            EDGES + "4 5\n-1\n": "10:3: there is no vertex '5'",
            EDGES + "4\n1 3\n-1\n": "10:2: the line ends where a vertex",
            EDGES + "4 x\n": "10:3: expected a vertex",
            EDGES + "-1\n1 3\n": "11:1: expected a keyword",
            EDGES + "EOF\n" + EDGES: "11:1: expected nothing after EOF",
            EDGES + "-1\nFIXED_EDGES_SECTION\n1 3\n-1\n": "is no edge of the graph",
            HEAD + "EOF\n": "without an EDGE_DATA_SECTION",
            HEAD + "DIMENSION : 5\n": "4:10: line 3 has given the size",
            "TYPE : TSP\n": "1:8: expected HCP",
            "TYPE : HCP\nEDGE_DATA_SECTION\n": "the DIMENSION must come before",
            "DIMENSION : 100000001\nTYPE : HCP\n": "1:1: a graph has from 1 to 100000000",
            "c\np edge 99999999999999999999 1\n": "2:1: a graph has from 1 to",
            "p edge 3 1000000001\n": "at most 1000000000 edges",
            "p edge 3 3\ne 1 2\ne 2 3\n": "1:1: this line promises 3 edges, but the file has 2",
            "p edge 3 1\ne 0 2\n": "2:3: there is no vertex '0'",
            "p 3 1\n1 2 7\n": "2:5: expected the end of the line",
            EDGES + "-1\nMAP_SECTION\n1 2\n1 3\n-1\n": "13:2: this vertex has a clue already",
            EDGES + "-1\nMAP_SECTION\n1 K\n2 K\n-1\n": "13:3: a second start",
            EDGES + "-1\nMAP_SECTION\n1 0\n-1\n": "12:3: expected a step from 1",
            EDGES + "-1\nMAP_SECTION\n1 2\n1 X\n-1\n": "stdin:13:",
            EDGES + "-1\nMAP_SECTION\n1 2\n": "the file ends in a list",
            EDGES + "-1\nMAP_SECTION\n-1\nFIXED_EDGES\n": "13:1: expected EOF",
            "1 2\n2 3\n3 4\n4 1\n": "1:1: these pairs of numbers look like edges",
            "source,target\n0,1\n1,2\n2,3\n": "2:1: these pairs of numbers look like edges",
            "# sparse\n10 20 {}\n20 35 {}\n35 10 {}\n": "2:1: these pairs",
            "p sp 3 1\na 1 2 7\n": "1:3: expected 'edge'",
        }.items():
            done = self.knight("tour", "-", "--memory", "1M", stdin=text, status=2)
            self.assertIn(message, done.stderr)

    def test_a_map_may_have_such_a_title(self):
        self.knight("tour", "-", stdin="NAME: a small map\n....\n....\n....\n")

    def test_two_columns_may_still_be_a_map(self):
        for text, options, status in (
            ("1 4\n5 2\n3 6\n", [], 1),
            ("3 2\n1 4\n5 2\n3 6\n", [], 1),
            ("1 4\n5 2\n3 7\n", [], 1),
            ("1 4\n5 2\n3 5\n", [], 1),
            ("1 2\n1 4\n5 2\n3 6\n", [], 1),
            ("1 2\n2 3\n3 1\n", ["--start", "a3"], 1),
            ("3x2\n1 2\n2 3\n3 1\n", [], 1),
            ("1 2\n2 3\n3 1\n. .\n", [], 1),
            ("1 2\n2 3\n3 1\n", ["--piece", "king"], 1),
            ("1 2\n4 3\n5 6\n", ["--piece", "wazir"], 0),
        ):
            self.knight("tour", "-", *options, stdin=text, status=status)

    def test_a_route_passes_over_two_columns_of_numbers(self):
        self.knight("route", "-", "--start", "0,0", "--end", "2,1", stdin="2 3\n3 2\n2 3\n")

    def test_a_graph_takes_no_marks(self):
        for option in "--free", "--marks":
            done = self.knight("tour", "-", option, "SE", stdin="p edge 2 1\ne 1 2\n", status=2)
            self.assertIn("a graph's file has no", done.stderr)

    def test_the_graph_of_a_board_has_its_tours(self):
        self.file("map", "....X\n.....\n.....\n.X...\n.....\n")
        for board in ["map"], ["2x3x4"], ["3x4", "--piece", "king", "--wrap", "mobius"]:
            count = self.knight("count", *board).stdout
            for format in "tsplib", "dimacs":
                self.knight("graph", *board, "--format", format, "-o", "graph")
                self.assertEqual(self.knight("count", "graph").stdout, count)
            for one, other in (board, ["graph"]), (["graph"], board):
                tour = self.knight("tour", *one, "--format", "tsplib").stdout
                self.knight("check", "-", "--board", *other, stdin=tour)
        dot = self.knight("graph", "2x3", "--format", "dot", "--forbid", "0,2-1,0").stdout
        self.assertEqual([line.strip() for line in dot.splitlines() if "--" in line], ["1 -- 6;"])

    def test_a_puzzle_reads_back(self):
        self.knight("graph", "4x5", "--require", "0,1-1,3", "-o", "graph")
        for options in [], ["--start", 1, "--block", 20], ["--origin", 0]:
            self.knight("puzzle", "graph", *options, "-o", "puzzle", "--solution", "key")
            origin = options if "--origin" in options else []
            self.assertEqual(self.knight("count", "puzzle").stdout, "1\n")
            solved = self.knight("tour", "puzzle", *origin).stdout
            self.assertEqual(solved, (self.folder / "key").read_text())
            self.knight("check", "key", "--board", "puzzle", *origin)

    def test_a_hint_names_its_square_as_a_tour_does(self):
        self.knight("graph", 5, "-o", "graph")
        for board in "graph", "2x3x4":
            self.knight("puzzle", board, "--difficulty", "easy", "-o", "puzzle")
            tour = json.loads(self.knight("tour", "puzzle", "--format", "json").stdout)
            hint = json.loads(self.knight("tour", "puzzle", "--hint", "--format", "json").stdout)
            self.assertEqual(hint["square"], tour["squares"][hint["step"] - 1])

    def test_what_is_not_served_is_refused(self):
        self.file("ring", RINGS[0])
        for command in (
            "tour ring --piece king",
            "tour ring --wrap torus",
            "tour ring --format grid",
            "puzzle ring --format csv",
            "tour ring --fewest turns",
            "tour ring --start 0",
            "tour 4x4x4 --format moves",
            "tour 4x4x4 --format chess",
            "tour 4x4x4 --most crossings",
            "tour 8 --format dot",
            "graph infinite",
            "graph 5 --format grid",
            "graph 5 --format dimacs --require a1-b3",
        ):
            self.knight(*command.split(), status=2)


class Maps(CommandTest):
    def test_dashes_are_empty_cells(self):
        done = self.knight("tour", "-", "--piece", "king", stdin="2 3\n1 - 3\n- 5 4\n")
        self.assertEqual(done.stdout, "1 2 3\n6 5 4\n")
        for text, message in {
            "1 - 3\n. 5 4\n": "may be a hole",
            "| 1 | - |\n| - | - |\n| 3 | - |\n": "2:1: these dashes may be a rule or a row",
            "2x2x2\n..\n..\n\n..\n": "this box has 4 rows",
            "3x2x2\n..\n..\n..\n\n..\n..\n..\n": "6:1: no layer begins here: each has 2 rows",
        }.items():
            self.assertIn(message, self.knight("tour", "-", stdin=text, status=2).stderr)


class Checks(CommandTest):
    def verdict(self, text, *options, status=0):
        done = self.knight("check", "-", *options, stdin=text, status=status)
        return done.stdout + done.stderr

    def test_a_piece_is_named_and_its_crossings_counted(self):
        self.assertIn("crossings: 1\n", self.verdict("1 3\n4 2\n", "--piece", "king"))
        self.assertIn(
            "no move of the piece 0,1+1,1", self.verdict("1 3 2\n", "--piece", "king", status=1)
        )
        gnu = self.knight("tour", 6, "--piece", "gnu", "--format", "moves").stdout
        self.verdict(gnu, "--piece", "knight", status=1)
        self.verdict("2x2 from 0,0 piece king\nEI\n", status=2)

    def test_a_box(self):
        layers = self.knight("tour", "2x3x4", "--closed").stdout
        tour = json.loads(self.knight("tour", "2x3x4", "--closed", "--format", "json").stdout)
        squares = [tuple(square) for square in tour["squares"]]

        def lines(squares):
            return "".join(f"{square}\n" for square in squares)

        for text in (
            layers,
            "Layer 1\n" + layers.replace("\n\n", "\nLayer 2\n"),
            lines(squares),
            lines(squares + squares[:1]),
            lines((a + 1, b + 1, c + 1) for a, b, c in squares),
            "".join(f"{step}. {square}\n" for step, square in enumerate(squares, 1)),
            "".join(f"Step {step}: {square}\n" for step, square in enumerate(squares, 1)),
            "Tour: " + " -> ".join(map(str, squares)),
            json.dumps({"path": squares}),
        ):
            self.assertIn("valid closed tour", self.verdict(text, "--board", "2x3x4"))
        for text in layers, lines(squares), json.dumps(tour):
            self.assertIn("valid closed tour", self.verdict(text))
        for text, status in {
            lines(squares[1:]): 1,
            lines(squares + squares[1:2]): 1,
            lines(squares[:5] + [(0, 3, 0)] + squares[5:]): 1,
            layers.replace("24", "25"): 1,
            lines(squares) + "then (0, 0, 0)\n": 2,
            "Start at (1, 1, 1)\n" + lines(squares): 2,
            lines(squares) + "1, 2\n": 2,
        }.items():
            self.verdict(text, "--board", "2x3x4", status=status)
        self.verdict(json.dumps(tour), "--board", "3x2x4", status=2)
        self.verdict(json.dumps(tour), "--board", "6x4", status=2)
        self.verdict("A tour\n" + layers, "--board", "2x3x4", "--strict", status=2)

    def test_the_stacking_of_layers_is_found(self):
        for box in "2x3x3x4", "2x2x3x3x4":
            self.assertIn("valid closed", self.verdict(self.knight("tour", box, "--closed").stdout))

    def test_a_box_is_found_however_its_tours_are_written(self):
        for options, samples in itertools.product(
            ([], ["--first-step", 0], ["--format", "squares"], ["--format=squares", "--origin=1"]),
            (1, 3),
        ):
            tours = self.knight("tour", "2x3x4", "--closed", "--samples", samples, *options).stdout
            self.assertEqual(self.verdict(tours).count("valid closed tour"), samples, options)

    def test_a_reason_names_squares_as_json_does(self):
        self.file("lone", "p edge 4 2\ne 1 2\ne 2 4\n")
        for board, culprits in ("3x3x3", [[1, 1, 1]]), ("lone", [3]):
            done = self.knight("tour", board, "--format", "json", status=1)
            self.assertEqual(json.loads(done.stderr)["culprits"], culprits)

    def test_a_graph(self):
        board = "--board", self.file("ring", RINGS[0])
        for text, status in {
            "2 3 4 1": 0,
            "1-2-3-4-1": 0,
            "[4, 3, 2, 1]": 0,
            "TYPE: TOUR\nDIMENSION: 4\nTOUR_SECTION\n1 2\n3 4 -1\nEOF\n": 0,
            "DIMENSION: 5\nTOUR_SECTION\n1 2 3 4 -1\n": 1,
            "TOUR_SECTION 3\n1 2 3 4 -1\n": 1,
            "[1. 2. 3. 4.]": 0,
            "step 1: 2\nstep 2: 1\nstep 3: 4\nstep 4: 3\n": 0,
            "0 1 2 3": 1,
            "1 2 3": 1,
            "1 2 3 4 99999999999": 1,
            "1 2 3 4\nand 2": 2,
        }.items():
            self.verdict(text, *board, status=status)
        self.assertIn("from 2 to 4, is no edge", self.verdict("1 2 4 3", *board, status=1))
        self.assertIn("not on 2", self.verdict("1 2 3 4", *board, "--start", 2, status=1))
        self.verdict("1 2 3 4", *board, "--forbid", "2-3", status=1)
        self.assertEqual(
            self.verdict("1 2 3 4\n1 3 2 4\n", *board, "--each-line", status=1).count("invalid:"), 1
        )


class Proofs(CommandTest):
    def second_checker(self, *names):
        command = [sys.executable, ROOT / "examples" / "check_proof.py", *names]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def random_board(self, chance):
        if chance.random() < 0.4:
            count = chance.randrange(4, 14)
            edges = [
                e for e in itertools.combinations(range(1, count + 1), 2) if chance.random() < 0.3
            ]
            text = f"p edge {count} {len(edges)}\n" + "".join(f"e {u} {v}\n" for u, v in edges)
            return [self.file("board", text)]
        sides = [chance.randrange(2, 5) for _ in range(chance.randrange(2, 4))]
        rows = sides[0] * sides[1] if len(sides) > 2 else sides[0]
        cells = ["".join(chance.choices(".X", (3, 1), k=sides[-1])) for _ in range(rows)]
        text = "\n".join(["x".join(map(str, sides)), *["." * sides[-1]] * 2, *cells[2:], ""])
        piece = chance.choice(["0,1", "king", "gnu", "0,3+2,2", "0,2+1,2", "1,1+0,3"])
        wrap = chance.choice(["none", "cols", "mobius"]) if len(sides) == 2 else "none"
        return [self.file("board", text), "--piece", piece, "--wrap", wrap]

    def test_both_checkers_accept_each_none(self):
        chance, proofs = random.Random(21), []
        for round in range(150):
            question = self.random_board(chance) + chance.choice([[], ["--closed"], ["--open"]])
            name = f"{round}.proof"
            done = subprocess.run(
                [KNIGHT, "tour", *question, "--proof", name],
                cwd=self.folder,
                capture_output=True,
                check=False,
            )
            self.assertIn(done.returncode, (0, 1))
            if done.returncode == 1:
                self.knight("check", name, "--board", *question)
                proofs.append(name)
        self.assertGreater(len(proofs), 50)
        done = self.second_checker(*proofs)
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_a_changed_question_spoils_the_proof(self):
        self.file("path", "p edge 4 3\ne 1 2\ne 2 3\ne 3 4\n")
        self.file("other", "p edge 4 3\ne 1 2\ne 2 4\ne 3 4\n")
        for question, another, changes in (
            (
                "path",
                "other",
                {"[3,4]]": "[3,4],[4,1]]", "[1,2],": "[1,2],[2,1],", '"origin":1': '"origin":0'},
            ),
            (
                "2x3x3",
                "3x3x2",
                {"[2,3,3]": "[2,3,4]", "[[1,2]]": "[[1,2],[0,1]]", '"proof":2': '"proof":1'},
            ),
            (
                "4 --piece 0,3+2,2",
                "4 --piece 0,3",
                {"[2,2]": "[2,2],[0,1]", '"piece"': '"leaper":[1,2],"piece"'},
            ),
        ):
            self.knight("tour", *question.split(), "--closed", "--proof", "proof", status=1)
            done = self.knight("check", "proof", "--closed", "--board", *another.split(), status=1)
            self.assertIn("another question", done.stdout)
            proof = (self.folder / "proof").read_text()
            for old, new in changes.items():
                self.assertIn(old, proof)
                self.knight("check", self.file("bad", proof.replace(old, new, 1)), status=1)
                self.assertIn("invalid", self.second_checker("bad").stdout)


if __name__ == "__main__":
    unittest.main()
