"""`tour --symmetry`, `--fewest`, `--most` and `--longest`, from outside."""

import json
import signal
import subprocess
import time
import unittest

from command import KNIGHT, CommandTest


class Best(CommandTest):
    def verdict(self, tour):
        return json.loads(self.knight("check", "-", "--format", "json", stdin=tour).stdout)

    def test_the_checker_names_the_symmetry(self):
        for board, symmetry in (("10", "quarter-turn"), ("8", "half-turn"), ("6x7", "mirror")):
            tour = self.knight("tour", board, "--closed", "--symmetry", symmetry).stdout
            self.assertEqual(self.verdict(tour)["symmetry"], symmetry)

    def test_a_parity_round_a_wrap_is_decided_at_its_narrowest(self):
        """A tour must wind once, so its moves between the rows are as even as the holes."""
        for cols, holes, status in (51, (12, 26), 1), (152, (9, 70), 1), (51, (12, 26, 40), 0):
            row = "".join("X" if col in holes else "." for col in range(cols)) + "\n"
            options = "--wrap", "torus", "--closed", "--symmetry", "mirror"
            self.knight("tour", "-", *options, stdin=2 * row, status=status)

    def test_a_limit_that_changes_the_result_is_named(self):
        question = "tour", 300, "--closed", "--fewest", "turns", "--value"
        self.assertIn("memory limit cut", self.knight(*question, "--memory", "8M").stderr)
        self.assertNotIn("limit", self.knight("tour", 6, *question[2:], "--time-limit", 99).stderr)
        for board, memory in (7, "300K"), ("6x40", "400K"):
            unproved = self.knight("tour", board, "--uncrossed", "--value", "--memory", memory)
            self.assertIn("memory limit cut", unproved.stderr)

    def test_threads_do_not_starve_the_first_uncrossed_path(self):
        question = "tour", "6x40", "--uncrossed", "--value", "--memory", "400K"
        for _ in range(10):
            self.assertGreater(int(self.knight(*question, "--threads", 4).stdout), 100)

    def test_branch_and_bound_proves_knuths_fewest_turns(self):
        done = self.knight("tour", 8, "--closed", "--fewest", "turns")
        self.assertEqual(done.stderr, "45 turns, proved best\n")

    def test_branch_and_bound_tries_straight_lines_first(self):
        options = ("--wrap", "torus", "--closed", "--fewest", "turns", "--format", "json")
        done = self.knight("tour", 8, *options)
        self.assertLessEqual(json.loads(done.stdout)["best"]["value"], 16)

    def test_the_value_is_told_and_is_in_the_json(self):
        done = self.knight("tour", 6, "--closed", "--fewest", "turns", "--format", "json")
        self.assertEqual(done.stderr, "32 turns, proved best\n")
        best = {"measure": "turns", "value": 32, "bound": 32}
        self.assertEqual(json.loads(done.stdout)["best"], best)

        done = self.knight("tour", 8, "--closed", "--most", "crossings", "--format", "json")
        self.assertIn("no bound is known", done.stderr)
        best = {"measure": "crossings", "value": 126, "bound": None}
        self.assertEqual(json.loads(done.stdout)["best"], best)

    def test_a_time_limit_gives_the_best_so_far(self):
        question = ["tour", 30, "--fewest", "turns", "--format", "json"]
        tour = self.knight(*question, "--time-limit", 1).stdout
        self.assertEqual(json.loads(tour)["best"]["value"], self.verdict(tour)["turns"])

    def test_more_than_eight_moves_are_served_in_rounds(self):
        """Each board has a square with more. The value is recounted, and beats a plain tour's."""
        demands = "--start 0,0 --end 5,4 --require 2,2-3,5 --forbid 2,2-3,4"
        for question, goal, measure in (
            ("7 --piece gnu --closed", "--fewest", "turns"),
            ("6 --piece gnu --open", "--fewest", "turns"),
            (f"6 --piece gnu {demands}", "--fewest", "turns"),
            ("5 --piece emperor", "--most", "crossings"),
            ("3x3x5 --piece king", "--fewest", "turns"),
        ):
            with self.subTest(question=question):
                size, *options = question.split()
                asked = "tour", size, *options, "--format", "json"
                best = self.knight(*asked, goal, measure).stdout
                self.knight("check", "-", "--board", size, *options, stdin=best)
                value = self.verdict(best)[measure]
                expected = {"measure": measure, "value": value, "bound": None}
                self.assertEqual(json.loads(best)["best"], expected)
                gain = value - self.verdict(self.knight(*asked).stdout)[measure]
                self.assertGreater(gain if goal == "--most" else -gain, 0)

    def test_no_crossing_is_best_for_any_piece(self):
        done = self.knight("tour", 6, "--piece", "emperor", "--fewest", "crossings")
        self.assertEqual(done.stderr, "0 crossings, proved best\n")

    def test_ctrl_c_gives_the_best_so_far(self):
        command = [KNIGHT, "tour", "30", "--fewest", "crossings", "--time-limit", "200"]
        with subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            time.sleep(1.5)
            process.send_signal(signal.SIGINT)
            tour, said = process.communicate(timeout=100)
        self.assertEqual(process.returncode, 0, said)
        self.assertIn(f"{self.verdict(tour)['crossings']} crossings, the best found", said)

    def test_no_tour_mentions_the_longest_path(self):
        self.assertIn("--longest", self.knight("tour", 4, status=1).stderr)
        done = self.knight("tour", 3, "--longest")
        self.assertEqual(done.stderr, "8 squares, proved best; 1 left out: 1,1\n")
        refusal = self.knight("tour", "2x9", "--longest", "--closed", status=1)
        self.assertIn("no cycle", refusal.stderr)

    def test_what_is_not_served_is_refused(self):
        for options in (
            ["--longest", "--symmetry", "mirror"],
            ["--fewest", "crossings", "--wrap", "mobius"],
            ["--fewest", "crossings", "--leaper", "2,9"],
            ["--most", "turns", "--method", "warnsdorff"],
            ["--most", "turns", "--fewest", "turns"],
            ["--fewest", "squares"],
            ["--fewest", "turns", "--piece", "gnu", "--closed", "--symmetry", "half-turn"],
        ):
            with self.subTest(options=options):
                self.knight("tour", 8, *options, status=2)
        self.knight("tour", 5000, "--fewest", "turns", status=2)


if __name__ == "__main__":
    unittest.main()
