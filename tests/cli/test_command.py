"""The command from outside: exit statuses, limits, and output that is whole or absent."""

import os
import pty
import resource
import signal
import subprocess
import unittest

from command import KNIGHT, CommandTest

ENDLESS = ["tour", 30, "--method", "backtrack", "--start", "15,15"]


class Answers(CommandTest):
    def test_each_kind_of_bad_usage_names_its_cause(self):
        for line, cause in {
            "": "give a command",
            "walk 8": "no command",
            "tour": "give a BOARD",
            "tour 0": "from 1 to 1000000000",
            "tour 1000000001x2": "from 1 to 1000000000",
            "tour 8 8": "one argument too many",
            "tour missing.txt": "no map file",
            "tour 8 --clos": "no option",
            "tour 8 --start": "needs a value",
            "tour 8 --start i1": "off the board",
            "tour 8 --closed --open": "together",
            "tour 8 --seed -1": "whole number",
            "tour 8 --memory lots": "500M",
            "tour 8 --time-limit nan": "seconds",
            "tour 8 --stats": "--method",
            "tour 8 --limit 3": "--all",
            "tour 8 --steps 60..70": "the last is 64",
            "tour 8 --format xml": "no format",
            "tour 8 --animate": "terminal",
            "tour 3000 -o big.svg": "too large",
            "tour infinite": "no tours",
            "route 8 --start a1": "--end",
            "route 8 --start a1 --end b3 --order ABC": "once",
            "count 5 --series --start a1": "without holes, ends or clues",
            "puzzle 5 --clues 26": "only 25",
        }.items():
            done = self.knight(*line.split(), status=2)
            self.assertIn(cause, done.stderr)
            self.assertEqual(done.stdout, "")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_proofs_come_at_once_on_any_size(self):
        for line, reason in {
            "5 --start b1 --method backtrack": "rarer colour",
            "7 --closed --method warnsdorff": "equally many",
            "999999999 --closed": "equally many",
            "4x1000000000 --closed": "outer",
            "2x1000000000": "pieces",
            "1000000000 --start 0,0 --end 1,1": "same colour",
        }.items():
            self.assertIn(reason, self.knight("tour", *line.split(), status=1).stderr)

    def test_limits_leave_the_question_undecided(self):
        for line in (
            [*ENDLESS, "--time-limit", 0.05],
            ["tour", 1000, "--seed", 1, "--memory", "1M"],
            ["tour", 10**9, "--seed", 1],
            ["count", 100],
            ["count", 8, "--time-limit", 0.05],
            ["puzzle", 6, "--clues", 1],
        ):
            self.assertIn("undecided", self.knight(*line, status=3).stderr)

    def test_a_dead_end_shows_how_far_the_knight_got(self):
        done = self.knight(*ENDLESS, "--no-backtrack", "--stats", status=3)
        steps = [cell for cell in done.stdout.split() if cell != "."]
        self.assertIn(f"{len(steps) - 1} moves, 0 take-backs\n", done.stderr)

    def test_steps_and_squares_agree_on_the_largest_board(self):
        board = ["tour", 10**9, "--closed", "--start", "77,123456789"]
        step = int(self.knight(*board, "--step-at", "5,999999998").stdout)
        self.assertEqual(self.knight(*board, "--steps", f"{step}..{step}").stdout, "5,999999998\n")

    def test_samples_differ_at_the_start_the_middle_and_the_end(self):
        done = self.knight("tour", 8, "--seed", 1, "--samples", 2000, "--format", "chess")
        tours = [line.split() for line in done.stdout.splitlines()]
        self.assertEqual(len({tour[0] for tour in tours}), 64)
        for first in (0, 28, 56):
            self.assertGreater(len({tuple(tour[first : first + 8]) for tour in tours}), 1750)

    def test_the_summary_is_only_for_those_who_want_it(self):
        self.assertEqual(self.knight("count", 6, "--closed").stderr, "")
        told = self.knight("count", "--verbose", "--closed", 6).stderr
        self.assertEqual(told, "6x6: 9,862 closed tours, a tour and its reverse counted once\n")


class Output(CommandTest):
    def test_a_failure_leaves_the_old_file(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000))

        self.file("tour.txt", "precious")
        self.knight("tour", 300, "-o", "tour.txt", status=4, preexec_fn=fill_disk)
        self.knight("tour", 4, "-o", "tour.txt", status=1)
        self.assertIn("no space", self.knight("tour", 10**9, "-o", "tour.txt", status=4).stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["precious"])
        self.knight("tour", 8, "-o", "/dev/full", status=4)
        self.knight("tour", 8, "-o", "missing/tour.txt", status=4)

    def test_a_link_is_written_through(self):
        (self.folder / "link").symlink_to(self.file("tour.txt", "old"))
        self.knight("tour", 1, "-o", "link")
        self.assertEqual((self.folder / "tour.txt").read_text(), "1\n")

    def test_a_closed_pipe_ends_it_quietly(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([KNIGHT, "tour", "1000000"], **pipes) as process:
            process.stdout.read(100)
            process.stdout.close()
            self.assertEqual(process.stderr.read(), b"")

    def test_ctrl_c_is_undecided_and_leaves_no_file(self):
        line = [KNIGHT, *map(str, ENDLESS), "--trace", "-o", self.folder / "tour"]
        with subprocess.Popen(line, stderr=subprocess.PIPE) as process:
            self.assertEqual(process.stderr.readline(), b"start: step 1 on 15,15\n")
            process.send_signal(signal.SIGINT)
            self.assertIn(b"undecided", process.stderr.read())
        self.assertEqual((process.returncode, list(self.folder.iterdir())), (3, []))


class Terminal(unittest.TestCase):
    def shown(self, *arguments, no_colour=""):
        screen, terminal = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_colour}
        ends = {"stdout": terminal, "stderr": terminal}
        with subprocess.Popen([KNIGHT, *arguments], env=environment, **ends):
            os.close(terminal)
            text = b""
            try:
                while piece := os.read(screen, 65536):
                    text += piece
            except OSError:
                pass
        os.close(screen)
        return text.decode()

    def test_a_grid_is_coloured_unless_refused(self):
        self.assertIn("\033[38;5", self.shown("tour", "5"))
        plain = self.shown("tour", "5", no_colour="1")
        self.assertNotIn("\033", plain)
        self.assertIn("5x5: an open tour of 25 squares", plain)

    def test_a_search_is_played_with_its_totals(self):
        played = self.shown("tour", "3x4", "--method", "backtrack", "--animate", "--stats")
        totals = played.splitlines()[-1].split("h")[-1]
        self.assertRegex(totals, r"^\d+ moves, \d+ take-backs$")
        self.assertIn(totals + "\033[K", played)
        self.assertIn("\033[?25h", played)


if __name__ == "__main__":
    unittest.main()
