"""`knight check` as its users meet it: verdicts, hints, demands and exit statuses."""

import json
import re
import unittest

from command import CommandTest

OPEN = "1 4 7 10\n12 9 2 5\n3 6 11 8\n"
RING = "1 4 7\n6 {} 2\n3 8 5\n"
FORMATS = ("grid", "csv", "squares", "chess", "moves", "json")


class Checks(CommandTest):
    def check(self, text, *options, status=0):
        return self.knight("check", "-", *options, stdin=text, status=status).stdout

    def fault(self, text, *options):
        verdict = self.check(text, *options, status=1)
        self.assertRegex(verdict, r"\Ainvalid: .*\n\Z")
        return verdict[len("invalid: ") : -1]

    def test_verdict_in_words_and_json(self):
        self.assertEqual(
            self.check(RING.format("X")),
            "valid closed tour\nsquares: 8\nturns: 8\ncrossings: 16\nsymmetry: full\n",
        )
        verdict = json.loads(self.check(OPEN, "--format", "json"))
        self.assertEqual(
            [verdict[key] for key in ("valid", "closed", "fault", "magic")],
            [True, False, None, "none"],
        )
        verdict = json.loads(self.check("1 2\n", "--format", "json", status=1))
        self.assertEqual([verdict["valid"], verdict["turns"]], [False, None])

    def test_first_faults(self):
        cases = {
            "1 4 7 10\n11 9 2 5\n3 6 12 8\n": "step 10 to 11, from 0,3 (d3) to 1,0 (a2), is no",
            "0 3 6 9\n10 8 1 4\n2 5 11 7\n": "step 9 to 10, from 0,3 (d3) to 1,0 (a2), is no",
            "1 4 7 10\n12 9 2 5\n3 6 11 7\n": "7 stands twice, on 0,2 (c3) and 2,3 (d1), and 8 is",
            "1 4 7 10\n12 . 2 5\n3 6 11 8\n": "9 is missing",
            "1 8\n3 6\n5 4\n7 3\n": "3 stands twice",
            "a1 b3 c1 b3": "step 4, b3, was visited before, at step 2",
            "1,1\n2,3\n2,2\n": "step 2 to 3, from 2,3 to 2,2, is no knight's move",
            "0,0\n1,2\n70000,70000\n": "step 2 to 3",
            "3x4 from 0,0\nEE\n": "step 3, 2,4, is off the board",
            "3x4 from 0,0\nEHCEHCFADG\n": "1 of the 12 squares is unvisited, 1,0 (a2)",
            "1000000000x1000000000 from 0,0\nEF\n": "it is unfinished",
            ". .\n. .\n": "it has no numbered square",
        }
        for text, fault in cases.items():
            self.assertIn(fault, self.fault(text, "--memory", "16M"))

    def test_hints_do_what_they_say(self):
        texts = [RING.format(gap) for gap in (".", "-", "-1", "0", "_", "null")]
        texts += ["1,4,7\n6,,2\n3,8,5\n", "1 4 7 -\n6 0 2 0\n3 8 5 -1\n", "a1 b3 c1 a2 c3 b1 a3 c2"]
        texts += ["3x3 from 0,0\nEHCFADG\n"]
        for wrap in ("cols", "torus"):
            for name in ("grid", "squares", "moves"):
                tour = self.knight("tour", 4, "--wrap", wrap, "--format", name, "--seed", 1).stdout
                texts.append(tour.replace(f" wrap {wrap}", ""))
        for text in texts:
            hint = re.search("; it would be valid with ([^,]*)", self.fault(text))
            self.assertIsNotNone(hint, text)
            self.check(text, *hint[1].split())

    def test_no_hint_that_would_not_help(self):
        for text in (RING.format("."), "3x3 from 0,0\nEHCFADG\n"):
            self.assertNotIn("would be valid", self.fault(text, "--open"))
            self.assertNotIn("would be valid", self.fault(text, "--start", "c1"))

    def test_demands(self):
        self.check(OPEN, "--open", "--start", "a3", "--end", "1,0")
        self.assertIn("it is not closed", self.fault(OPEN, "--closed"))
        self.assertIn("it is not open", self.fault(RING.format("X"), "--open"))
        self.assertIn("it starts on 0,0 (a3), not on 2,0 (a1)", self.fault(OPEN, "--start", "a1"))
        self.assertIn("is off its board", self.fault(OPEN, "--end", "z9"))
        self.assertIn("no move of this leaper", self.fault(OPEN, "--leaper", "1,3"))
        self.assertIn("the grid is 3x4, but the board is 4x4", self.fault(OPEN, "--board", 4))
        claim = '{"closed":true,"grid":[[1,4,7,10],[12,9,2,5],[3,6,11,8]]}'
        self.assertIn("it is not closed", self.fault(claim))

    def test_a_given_board_decides_the_holes(self):
        ring = self.file("ring", "...\n.X.\n...\n")
        self.check(RING.format("."), "--board", ring)
        self.check(RING.format("."), "--board", 3, "--holes", ".")
        self.assertIn("unfinished", self.fault(RING.format("X"), "--board", 3))
        self.assertIn("is a hole", self.fault("b2", "--board", ring))
        clued = self.file("clued", ". . .\n. 9 .\n. . .\n")
        for text in (RING.format("."), "a1 b3 c1 a2 c3 b1 a3 c2"):
            self.assertIn("unfinished", self.fault(text, "--board", clued, "--holes", "."))

    def test_a_closed_tour_may_come_back_to_its_start(self):
        self.assertIn("closed", self.check("a1 b3 c1 a2 c3 b1 a3 c2 a1", "--holes", "."))
        self.assertIn("closed", self.check("3x3 from 0,0\nEHCFADGB\n", "--holes", "."))
        self.assertIn("step 12 to 13", self.fault("a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2 a3"))

    def test_routes(self):
        self.assertEqual(self.check("a1 b3 c5", "--route"), "valid route\nmoves: 2\n")
        self.check("-5,0\n-4,2\n", "--route", "--board", "infinite")
        detour = "c3 b5 a3 c2 d4"
        self.assertIn("the shortest route takes 2", self.fault(detour, "--route", "--board", 8))
        self.assertIn("it ends on", self.fault("a1 b3", "--route", "--board", 8, "--end", "c5"))

    def test_what_the_command_writes_it_reads(self):
        for name in FORMATS:
            for board in ("5x6", "3x40 --closed", "1"):
                tours = self.knight("tour", *board.split(), "--samples", 3, "--format", name).stdout
                self.assertEqual(len(re.findall("^valid", self.check(tours), re.M)), 3)
            ends = ("--start", "a1", "--end", "h8")
            routes = self.knight("route", 8, *ends, "--all", "--format", name).stdout
            self.assertEqual(self.check(routes, "--route", *ends).count("valid route"), 108)

    def test_a_puzzle_is_a_map_for_its_own_solution(self):
        self.knight("puzzle", 5, "--seed", 1, "-o", "puzzle", "--solution", "key")
        self.assertEqual(self.knight("tour", "puzzle").stdout, (self.folder / "key").read_text())
        self.knight("check", "key", "--board", "puzzle")
        self.knight("check", "puzzle", status=1)
        other = self.knight("tour", 5, "--seed", 2).stdout
        self.assertIn("but its clue says", self.fault(other, "--board", "puzzle"))

    def test_long_moves_take_a_bit_a_square(self):
        head, letters = self.knight("tour", 2100, "--closed", "--format", "moves").stdout.split(
            "\n", 1
        )
        verdict = self.check(f"{head}\n{letters}", "--memory", "2M")
        turns = int(re.search(r"turns: (\d+)", verdict)[1])
        changes = sum(a != b for a, b in zip(letters[:-2], letters[1:-1], strict=True))
        self.assertIn(turns - changes, (0, 1, 2))
        self.assertNotIn("crossings", verdict)
        back = chr(ord("A") + (ord(letters[2999999]) - ord("A") + 4) % 8)
        self.assertRegex(
            self.fault(f"{head}\n{letters[:3000000]}{back}E"), "step 3000002, .* before"
        )
        self.assertIn("1 of the 4410000 squares", self.fault(f"{head}\n{letters[:-2]}"))

    def test_errors_name_the_file(self):
        self.file("tour.txt", "1 4 7 10\n12 9 two 5\n")
        self.assertIn("tour.txt:2:6: 'two'", self.knight("check", "tour.txt", status=2).stderr)
        self.assertIn("cannot open none", self.knight("check", "none", status=2).stderr)
        self.assertIn("it is a folder", self.knight("check", ".", status=2).stderr)
        nested = self.knight("check", "-", stdin='{"a":' + "[" * 99, status=2)
        self.assertIn("stdin:1:69: JSON may nest at most 64 deep", nested.stderr)


if __name__ == "__main__":
    unittest.main()
