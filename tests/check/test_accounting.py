"""A verdict accounts for all of the text that could be a step, and says what it skipped."""

import json
import unittest
from itertools import pairwise, product

from checking import CHESS, GRID, NAMES, NUMBERS, OPEN, CheckTest, lines, numbered, rows


class RealOutput(CheckTest):
    def verdicts(self, text, *options, status):
        said = self.check(text, *options, status=status).stdout.splitlines()
        return [line.split()[0] for line in said if "valid" in line]

    def assert_noted(self, text):
        with self.subTest(text):
            done = self.check(text)
            self.assertEqual(done.stdout.count("valid"), 1)
            self.assertIn("skipped", done.stderr)

    def test_a_grid_square_by_square(self):
        squares = sorted(OPEN)
        for form, order in (
            ("board[{}][{}] = {}", squares),
            ("{} {} {}", squares),
            ("({}, {}): {}", sorted(squares, key=lambda at: at[::-1])),
        ):
            whole, cut, twice = (
                lines(form.format(r, c, changes.get(GRID[r][c], GRID[r][c])) for r, c in order)
                for changes in ({}, {24: 0, 25: 0}, {9: 8})
            )
            self.assertIn("2 of the 25 squares are unvisited", self.fault(cut))
            self.assertIn("8 stands twice", self.fault(twice))
            self.assert_valid(cut, "--partial", kind="open path")
            said = self.verdicts(f"{whole}\n{cut}\n{whole}", status=1)
            self.assertEqual(said, ["valid", "invalid:", "valid"])

    def test_a_models_thoughts_are_no_answer(self):
        draft = " ".join(NAMES[:12])
        self.assert_noted(f"<think>Try a5 b3, hmm.</think>\n<answer>{CHESS}</answer>")
        self.assert_noted(f'<think>\n{draft}\n{{"tour": [\nor go to c3\n</think>\n{lines(OPEN)}')
        self.assertIn("unfinished", self.fault(f"<think>\n{CHESS}\n</think>\n{draft}"))
        self.assert_unreadable(f"<think>\n{CHESS}\n", "no tour here")
        self.assert_unreadable(f"<think>\nc3\n</think>\n{CHESS}", "nothing more", "--strict")

    def test_moves_that_are_quoted_below_a_tour(self):
        checks = lines(f"- {a} -> {b} is legal" for a, b in pairwise(NAMES[:5]))
        self.assert_noted(f"{CHESS}\n\nVerification:\n{checks}")
        self.assert_noted(f"{CHESS}\n\nIt begins {' '.join(NAMES[:5])} and hugs the edge.")
        for other in f"Final answer: {' '.join(NAMES[:9])}", "Or go a5 c4 e5 d3 e1 and so on.":
            said = self.verdicts(f"{CHESS}\n\n{other}", status=1)
            self.assertEqual(said, ["valid", "invalid:"])

    def test_moves_that_are_quoted_below_a_grid(self):
        for squares in NAMES, OPEN, [(row + 1, col + 1) for row, col in OPEN]:
            checks = lines(f"{a} -> {b}" for a, b in pairwise(squares[:4]))
            self.assert_noted(f"{rows(GRID)}\nCheck:\n{checks}")
            others = lines(f"{b} -> {a}" for b, a in pairwise(squares[3::-1]))
            said = self.verdicts(f"{rows(GRID)}\nCheck:\n{others}", status=1)
            self.assertEqual(said, ["valid", "invalid:"])

    def test_a_false_link_is_no_quotation(self):
        for tour in CHESS, rows(GRID):
            claims = lines(f"- {a} -> {b} is legal" for a, b in pairwise(NAMES[-2:] + NAMES[:2]))
            said = self.verdicts(f"{tour}\n\nIt closes:\n{claims}", status=1)
            self.assertEqual(said, ["valid", "invalid:"])
        further = " -> ".join(NAMES[-2:] + NAMES[:2])
        self.assertIn("no knight's move", self.fault(f"{rows(GRID)}\nThen {further} finishes it."))
        apart = ", ".join("-".join(NAMES[i : i + 2]) for i in (0, 5, 9))
        self.assert_noted(f"{CHESS}\n\nMoves like {apart} are legal.")

    def test_the_closing_move_may_be_quoted(self):
        question = "tour", 6, "--closed"
        chess = self.knight(*question, "--format", "chess").stdout
        names = chess.split()
        grids = [self.knight(*question, "--first-step", first).stdout for first in (0, 1)]
        for tour, first in product([chess, *grids], (-2, -3)):
            quoted = (names[first:] + names)[:4]
            claims = lines(f"- {a} -> {b} is legal" for a, b in pairwise(quoted))
            self.assert_valid(f"{tour}\nIt closes:\n{claims}", kind="closed tour")

    def test_an_empty_line_makes_no_box_of_a_grid(self):
        for side in 6, 8:
            grid = self.knight("tour", side, "--closed").stdout.splitlines()
            for row in range(1, side):
                self.assert_valid(lines([*grid[:row], "", *grid[row:]]), kind="closed tour")

    def test_double_spaced_grids_that_touch(self):
        def spaced(grid):
            return "\n".join(rows([row]) for row in grid)

        faulty = [GRID[1], GRID[0], *GRID[2:]]
        self.assertEqual(self.verdicts(spaced(GRID) * 3, status=0), ["valid"] * 3)
        said = self.verdicts(spaced(GRID) + spaced(faulty) + spaced(GRID), status=1)
        self.assertEqual(said, ["valid", "invalid:", "valid"])
        with_sums = spaced(GRID) + rows([map(sum, zip(*GRID, strict=True))])
        self.assertEqual(self.verdicts(f"{with_sums}\n{with_sums}", status=0), ["valid"] * 2)

    def test_a_programs_input_is_no_faulty_tour(self):
        tour = " ".join(map(str, NUMBERS))
        self.assertEqual(self.verdicts(f"5\n0 0\n{tour}", status=2), ["valid"])
        cut_short = " ".join(map(str, NUMBERS[:3]))
        self.assertEqual(self.verdicts(f"{tour}\n{cut_short}", status=1), ["valid", "invalid:"])

    def test_lines_that_take_up_the_last_square(self):
        parts = [" -> ".join(NAMES[first : first + 7]) for first in range(0, 24, 6)]
        self.assert_valid(lines(parts))
        self.assertIn("no knight's move", self.fault(lines([*parts, "e1"])))
        self.assertIn(
            "no knight's move", self.fault(f"{' '.join(NAMES[:7])}\n{' '.join(NAMES[6:])}")
        )
        there_and_back = lines([CHESS, " ".join(NAMES[::-1]), CHESS])
        self.assertEqual(self.verdicts(there_and_back, status=0), ["valid"] * 3)

    def test_a_route_of_two_moves(self):
        options = "--route", "--board", 8
        for text in (
            "a1-b3 b3-c5",
            "a1 -> b3, b3 -> c5",
            "From a1 to c5:\n1. a1 -> b3\n2. b3 -> c5",
            "Move 1: (0,0) to (1,2)\nMove 2: (1,2) to (2,4)",
        ):
            self.assertEqual(self.check(text, *options).stdout, "valid route\nmoves: 2\n")
        self.assertIn("no knight's move", self.fault("a1 b3 b3 c5", *options))
        self.assertEqual(self.verdicts("a1 b3 c5\nc5 d7 f8", *options, status=0), ["valid"] * 2)

    def test_valid_lists_of_numbers(self):
        vector = lines(f"[{i + 1}] {' '.join(map(str, NUMBERS[i : i + 10]))}" for i in (0, 10, 20))
        self.assert_valid(vector, "--partial", "--board", 5)
        self.assert_valid("- 56\n- 41\n- 35\n- 20\n", "--route", "--board", 8, kind="route")

    def test_a_layout_in_doubt_is_not_invalid(self):
        table = lines(f"| {step} | {number} |" for step, number in enumerate(NUMBERS, 1))
        facts = " ".join(f"visit({row},{col},{GRID[row][col]})" for row, col in sorted(OPEN))
        for text, *options in (
            ("56 41", "--route", "--board", 8),
            ("56 -> 41;\n41 -> 35;\n35 -> 20;\n", "--route"),
            ("row col degree\n7 0 2\n5 1 4\n4 3 1\n2 4 3\n", "--route", "--board", 8),
            (table + "24\n",),
            (lines([facts] * 3),),
        ):
            self.assert_unreadable(text, "stdin:", *options)
        self.assertIn("no knight's move", self.fault("1 2\n2 3\n3 4\n", "--route"))

    def test_what_may_be_a_step_is_not_dropped_silently(self):
        for scrap in "c-3", "2 2", "\N{CYRILLIC SMALL LETTER ES}3":
            self.assert_noted(f"{CHESS} {scrap}")
        table = lines(f"| {step} | {row},{col} |" for step, (row, col) in enumerate(OPEN, 1))
        self.assert_noted(f"Tour: 1,3\n| Step | Square |\n|---|---|\n{table}")
        self.assert_unreadable(f"{CHESS}\nIt is not done so it moves to a5", "could be a step")
        phases = [" ".join(NAMES[:12]), " ".join(NAMES[12:]), "c2"]
        text = lines(f"Phase {i}\n{phase}\n" for i, phase in enumerate(phases, 1))
        self.assertIn("step 26, c2", self.fault(text))


class Accounting(CheckTest):
    def test_a_further_move_in_words(self):
        for text in (
            f"{CHESS} and home to a5",
            f"Begin on c2 and go {CHESS}",
            f"{CHESS}\nGo back from e1 to a5.",
            f"{CHESS} <back to c2>",
            f"{CHESS} (2, 2)",
            f"Start: c2\n{CHESS.replace(' ', ' and ', 1)}",
            lines(numbered([*NAMES, "return to d3"])),
            lines(numbered(NAMES)) + "\n26. return to d3\n",
            lines([*NAMES, "Nearly done.", "hop to d3"]),
            lines(f"{name}\n" for name in [*NAMES, "hop to d3"]),
            lines([*OPEN, "hop to d3"]),
            lines([*OPEN, "hop to row 2, column 3"]),
            rows(GRID).rstrip() + " and then to 26\n",
        ):
            self.assert_unreadable(text, "could be a step", "--board", 5)
        self.assert_unreadable(lines([*NAMES[:9], "hop to a5", *NAMES[9:]]), "stdin:10:")

    def test_a_further_move_that_looks_like_an_echo(self):
        pairs = " ".join(map(str, OPEN))
        numbers = " ".join(map(str, NUMBERS))
        for text in (
            f"{CHESS} and return to start (a5)",
            f"{CHESS}\nBack to the start: a5",
            f"{CHESS}\n\nFinally, move to c3.",
            f"{CHESS}\n\nMove 26: c3",
            f"{CHESS} 2,2",
            f"{CHESS}\nCheck it by moving to a5",
            f"{CHESS}, and after that a5",
            lines(f"Step {step}" for step in numbered(NAMES)) + "\nc3",
            f"From 12: {numbers}",
            f"The knight starts on c3 and moves as follows:\n{CHESS}",
            f"Starting position: (2, 2)\n{pairs}",
            "Tour: " + lines(f"Step {step}" for step in numbered(["a5", *NAMES])),
            f"{pairs} 2, 2",
            f"{pairs} and (5, 5)",
            f"{pairs} and (99, 99)",
            f"{pairs}\nNext: (5, 5)",
            f"{numbers}\n26. 12 (closing move)",
            f"{rows(GRID)}Move 26: c3",
            f"{rows(GRID)}Then back to (0, 0)",
        ):
            self.assert_unreadable(text, "could be a step", "--board", 5)
        for scrap in "(2,", "(2, 2, 2)":
            self.assert_unreadable(f"{pairs} {scrap}", "is no part of a square")
        for text in f"{pairs}\nSize: (5, 5)", f"{CHESS}\n\nTo see why, look at c3.":
            self.assert_valid(text)

    def test_a_number_that_is_called_a_step(self):
        for text in f"{lines(NUMBERS)}Last move: 12", f"Tour: 12\n{lines(NUMBERS)}":
            self.assert_unreadable(text, "'12' could be a step")
        for remark in "Backtracks: 12", "Board: 5, 5", "Last move: 24":
            self.assertIn("on line 26\n", self.check(lines([*NUMBERS, remark])).stderr)

    def test_only_bare_numbers_are_a_size(self):
        squares = [(5, 5), *((row + 1, 5 - col) for row, col in OPEN)]
        for form in "r{}c{}", "({}, {})":
            self.fault(lines(form.format(*square) for square in squares))
        sized = self.check(lines(f"{row} {col}" for row, col in squares))
        self.assertIn("on line 1\n", sized.stderr)

    def test_a_further_step_under_a_grid(self):
        for step in "26: (2, 2)", "26. 2 2", "26 c3", "Step 26 -> 12,3":
            self.assertNotIn("invalid", self.check(rows(GRID) + step, status=2).stdout)
        self.assertIn("on line 6\n", self.check(rows(GRID) + "(2, 2)").stderr)

    def test_a_count_is_no_coordinate(self):
        pairs = [f"{row},{col}" for row, col in OPEN]
        for steps, between in product((pairs, list(map(str, NUMBERS))), " \n"):
            self.assert_valid(between.join(steps) + " 25 squares, 24 moves")
        self.assert_valid(lines(f"{one} moves onto {other}" for one, other in pairwise(pairs)))
        self.assert_valid("\n".join(pairs) + " 25 Felder")

    def test_what_programs_print_round_a_tour(self):
        pairs = lines(f"{row},{col}" for row, col in OPEN)
        frame = rows([["", *range(5)], *([row, *cells] for row, cells in enumerate(GRID))])
        for text in (
            f"dx = [2, 1, -1, -2, -2, -1, 1, 2]\ndy = [1, 2, 2, 1, -1, -2, -2, -1]\n\n{CHESS}",
            rows(["....."] * 5) + "\n" + rows(GRID),
            f"n = 5\n{lines(NUMBERS)}",
            f"{lines(NUMBERS)}Process finished with exit code 0",
            f"Squares are numbered from 0 to 24:\n{NUMBERS[::-1]}",
            lines(f"Go to {number}." for number in NUMBERS).rstrip() + " (25 squares)",
            f"./tour 5 2 2\n{pairs}Zeit: 0,5 s",
            f"5 5\na5\n{CHESS}",
            f"path = array1d(1..25, {NUMBERS});",
            f"{NUMBERS}\nSquare size: 5\nEnd time: 12",
            f"{rows(GRID)}Next move 26 is impossible",
            f"{CHESS}\nClosed: no (cannot get from e1 to a5)",
            lines(
                f"{one} to {other} ({b[0] - a[0]}, {b[1] - a[1]})"
                for (one, other), (a, b) in zip(pairwise(NAMES), pairwise(OPEN), strict=True)
            ),
        ):
            self.assert_valid(text)
        self.assertEqual(self.check(f"{frame}-----\n{frame}").stdout.count("valid open"), 2)

    def test_words_between_a_move_hide_no_fault(self):
        names = [*NAMES[:9], NAMES[12], *NAMES[10:12], NAMES[9], *NAMES[13:]]
        for text in (
            f"Start: {names[0]}\nMoves: {', '.join(names[1:])}",
            f"It starts at {names[0]}, moves to {', '.join(names[1:-1])}, and ends at {names[-1]}.",
            lines(numbered([f"{names[0]} (start)", *names[1:]])),
        ):
            self.assertIn("step 9 to 10", self.fault(text))

    def test_a_further_row_or_column(self):
        more = range(26, 31)
        for grid in [*GRID, more], [[*row, step] for row, step in zip(GRID, more, strict=True)]:
            self.assertIn("but the board is 5x5", self.fault(rows(grid), "--board", 5))
        self.assertIn("unfinished", self.fault(rows([0, *row] for row in GRID)))

    def test_echoes_agree_with_the_steps(self):
        for text in (
            f"From a5 to e1: {CHESS}",
            f"Start: a5\nEnd: e1\n{CHESS}",
            f"{CHESS}. It starts on a5 and ends on e1.",
            f"{CHESS}\nThe knight cannot return to a5.",
            f"{CHESS}\nTo sum up: start a5, end e1",
            f"{CHESS}\n\nThen you can check that a5 is first.",
            f"Coordinates run from (0, 0) to (4, 4):\n{[(r + 1, c + 1) for r, c in OPEN[::-1]]}",
            f"The squares run from a1 to e5:\n{CHESS}",
            f"Coordinates run from (0, 0) to (4, 4):\n{OPEN[::-1]}",
            f"Enter the starting square: (1, 1)\n{OPEN}",
            lines(f"{name} {square}" for name, square in zip(NAMES, OPEN, strict=True)),
        ):
            self.assert_valid(text)
        call = "path((0, 0), (3, 3)) = [(0, 0), (1, 2), (3, 3)]"
        for text in call, "a1\nc5\na1 -> b3 -> c5":
            self.assert_valid(text, "--route", "--board", 8, kind="route")
        self.assert_valid(rows([[-1] * 5] * 5 + GRID), "--partial", "--board", 5)

    def test_a_title_may_name_the_start_of_the_next_tour(self):
        tours = [NAMES, NAMES[::-1]] * 14
        for title in "Tour {}: start {}\n", "\n{}. From {}:\n":
            text = "".join(title.format(i, t[0]) + lines(numbered(t)) for i, t in enumerate(tours))
            self.assertEqual(self.check(text).stdout.count("valid open tour"), len(tours))

    def test_a_head_of_a_column_turns_no_square(self):
        self.assert_valid("row,col\n" + lines(f"{4 - row},{col}" for row, col in OPEN))

    def test_both_spellings_of_a_step_count(self):
        squares = [*OPEN[:7], (0, 0), *OPEN[8:]]
        text = lines(f"{name} {square}" for name, square in zip(NAMES, squares, strict=True))
        self.assert_unreadable(text, "the two disagree")

    def test_labels_agree_with_the_order(self):
        steps = numbered(NAMES)
        swapped = [*steps[:3], f"6. {NAMES[3]}", steps[4], f"4. {NAMES[5]}", *steps[6:]]
        self.assertIn("is no knight's move", self.fault(lines(swapped)))
        skipping = [*numbered(NAMES[:9]), *numbered(NAMES[9:], 11)]
        self.assert_unreadable(lines(skipping), "stdin:10:1: '11' does not agree")
        self.assert_valid(lines(sorted(steps, key=lambda step: step[-2:])))
        self.assert_valid(lines(f"At {r},{c} it made stop #{GRID[r][c]}" for r, c in sorted(OPEN)))

    def test_labels_after_their_squares_agree_too(self):
        for spell in "{} ({})".format, "{} is step {}".format:
            steps = list(range(1, 26))
            self.assert_valid(lines(map(spell, NAMES, steps)))
            self.assert_unreadable(lines(map(spell, NAMES, [*steps[:-1], 28])), "does not agree")
            steps[3], steps[5] = steps[5], steps[3]
            self.assertIn("is no knight's move", self.fault(lines(map(spell, NAMES, steps))))

    def test_what_is_not_understood_is_not_invalid(self):
        asides = [f"{step} (not b2)" if i % 4 == 2 else step for i, step in enumerate(NAMES)]
        plan = [f"(go_2u1 k{a} k{b} k{c} k{d})" for (a, b), (c, d) in pairwise(OPEN)]
        large = self.knight("tour", "10x11", "--seed", 1).stdout.splitlines()
        short = rows([f"{int(cell) % 100:02}" for cell in row.split()] for row in large)
        for text in lines(numbered(asides)), lines(plan), short:
            with self.subTest(text):
                self.assertNotIn("invalid", self.check(text, status=2).stdout)

    def test_a_block_without_a_move_is_no_attempt(self):
        for log in (
            "Options:\n1: (0, 2)\n2: (2, 0)\n3: (2, 4)\n4: (4, 2)\n",
            rows(range(first, first + 5) for first in range(0, 25, 5)),
            "dx = [2, 1, -1, -2, -2, -1, 1, 2]\n",
        ):
            for tour in rows(GRID), lines(OPEN):
                self.assert_valid(f"{log}\nResult:\n{tour}")
                self.assert_valid(f"{tour}\nLog:\n{log}")

    def test_what_is_skipped_is_named(self):
        text = f"Corners to avoid first: a1\n{CHESS}\n\nDone.\nThe middle is c3.\n"
        self.assertIn("on lines 1, 5\n", self.check(text).stderr)
        verdict = json.loads(self.check(text, "--format", "json").stdout)
        self.assertEqual(verdict["skipped"], [1, 5])
        answers = lines([CHESS, text.replace("\n", "\\n")])
        said = self.check(answers, "--each-line", "--format", "json").stdout.splitlines()
        self.assertEqual([json.loads(line).get("skipped") for line in said], [None, [2]])
        for square in "2,2", "x=2 y=2", "row 2, column 2":
            self.assertIn("on line 1\n", self.check(f"Mind {square}: hard\n\n{CHESS}").stderr)
        self.assertEqual(self.check(f"A tour\n{CHESS}\n24 moves\n").stderr, "")

    def test_a_part_of_a_path_does_not_pass_for_it(self):
        text = "a1 b3 c5 d7\n\nSecond half:\nf8 h8 g6 e5\n"
        self.assertIn("from f8 to h8", self.fault(text, "--partial", "--board", 8))

    def test_a_leap_off_the_board_is_named(self):
        cases = {
            lines([*OPEN[:24], (2, 5)]): "step 25, 2,5, is off the board",
            lines([*OPEN, (5, 6)]): "step 26, 5,6, is off the board",
            lines([OPEN[0], (-1, 2), *OPEN[2:23], (9, 9), OPEN[24]]): "step 2, -1,2, is off the",
            f"{CHESS} g2": "step 26, g2, is off the board",
            "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 e2": "step 12, e2, is off the board",
        }
        for text, fault in cases.items():
            self.assertIn(fault, self.fault(text))
        self.assertIn("unfinished", self.fault(lines(OPEN[:20])))
        self.check(f"{CHESS} g2", "--holes", ".")


class Strict(CheckTest):
    def test_one_tour_and_nothing_more(self):
        for text in CHESS, lines(numbered(NAMES)), str(OPEN), f"```\n{rows(GRID)}```\n":
            self.assert_valid(text, "--strict")
        for name in "grid", "csv", "squares", "chess", "moves", "json":
            text = self.knight("tour", 5, "--format", name).stdout
            self.assert_valid(text, "--strict")
            for more in f"{text}\n{text}", f"My tour\n{text}", f"{text}My tour\n":
                self.assert_unreadable(more, "--strict takes one tour", "--strict")
        self.assertIn("unfinished", self.fault(" ".join(NAMES[:-1]), "--strict"))

    def test_anything_else_is_unreadable(self):
        for text in (
            f"Tour: {CHESS}",
            f"{CHESS} None",
            lines(sorted(numbered(NAMES), key=lambda step: step[-2:])),
            f"5 5\n{rows(GRID)}",
            f"a b c d e\n{rows(GRID)}",
            lines(f"Step {step}" for step in numbered(NAMES)),
            lines(f"{name} 7" for name in NAMES),
            json.dumps({"size": 5, "tour": NAMES, "note": "a1"}),
            '{"proof":1,"rows":3,"cols":3}\n',
        ):
            self.assert_unreadable(text, "--strict takes one tour", "--strict")

    def test_each_line_takes_the_answer_first(self):
        text = lines([f"Hm, a1? <answer>{CHESS}</answer> Done.", f"<answer>So {CHESS}</answer>"])
        said = self.fault(text, "--strict", "--each-line").splitlines()
        self.assertEqual([line.split()[0] for line in said], ["valid", "unreadable:"])


if __name__ == "__main__":
    unittest.main()
