"""A count gives the same number however it is killed, resumed or shared among ranks."""

import contextlib
import os
import resource
import shlex
import signal
import subprocess
import time
import unittest

from command import BUILD, KNIGHT, CommandTest

# OEIS A175881. So little memory cuts the work into many chunks.
QUESTION = ["count", "6x12", "--closed"]
ANSWER = "964730606632516\n"
CHUNKED = [*QUESTION, "--memory", "24M", "--checkpoint", "saved"]


class Checkpoints(CommandTest):
    def saved(self):
        return {path.name: path.read_bytes() for path in (self.folder / "saved").iterdir()}

    def test_it_survives_being_killed_again_and_again(self):
        for pause in (0.01, 0.05, 0.2, 0.4, 0.7):
            line = [KNIGHT, *CHUNKED]
            with subprocess.Popen(line, cwd=self.folder, stdout=subprocess.DEVNULL) as process:
                time.sleep(pause)
                process.kill()
        resumed = self.knight(*QUESTION, "--checkpoint", "saved", "--threads", 1)
        self.assertEqual(resumed.stdout, ANSWER)
        self.assertEqual(self.knight(*CHUNKED).stdout, ANSWER)

    def test_every_method_goes_on_after_a_stop(self):
        self.file("clue.txt", ". . . . . .\n" * 3 + "9 . . . . .\n" + ". . . . . .\n" * 2)
        for line, answer in (
            ("10x7 --closed --symmetry half-turn", "19676804\n"),
            ("4x14 --distinct", "270896326\n"),
            ("5 --closed --wrap torus", "335750676480\n"),
            ("clue.txt", "179357\n"),
        ):
            question = ["count", *line.split(), "--checkpoint", line.split()[0] + ".saved"]
            for limit in (0.01, 0.04, 0.1):
                stopped = [KNIGHT, *question, "--time-limit", str(limit)]
                done = subprocess.run(stopped, cwd=self.folder, capture_output=True, check=False)
                self.assertIn(done.returncode, (0, 3), done.stderr)
            self.assertEqual(self.knight(*question).stdout, answer)
            self.assertEqual(self.knight(*question).stdout, answer)

    def test_a_series_by_symmetry_goes_on_to_a_greater_length(self):
        for folder, options in ("one", ["--distinct"]), ("two", ["--symmetry", "mirror"]):
            series = ["--closed", "--series", *options]
            self.knight("count", "3x12", *series, "--checkpoint", folder)
            resumed = self.knight("count", "3x18", *series, "--checkpoint", folder).stdout
            self.assertEqual(resumed, self.knight("count", "3x18", *series).stdout)

    def test_a_count_that_is_too_large_suggests_an_estimate(self):
        for side in (12, 40):
            refusal = self.knight("count", side, "--closed", "--memory", "2G", status=3).stderr
            self.assertIn("too wide", refusal)
            self.assertIn("--estimate", refusal)
        self.assertIn("--estimate", self.knight("count", 8, "--memory", "1M", status=3).stderr)

    def test_it_survives_a_full_disk(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        series = ["count", "5x14", "--closed", "--series"]
        self.knight("count", "5x6", "--closed", "--series", "--checkpoint", "saved")
        before = self.saved()
        self.knight(*series, "--checkpoint", "saved", status=4, preexec_fn=fill_disk)
        self.assertEqual(self.saved(), before)
        resumed = self.knight(*series, "--checkpoint", "saved").stdout
        self.assertEqual(resumed, self.knight(*series).stdout)

    def test_a_series_keeps_its_lines_when_it_is_stopped(self):
        self.knight("count", "5x100000", "--series", "-o", "b.txt", "--time-limit", 1.5, status=3)
        self.assertTrue((self.folder / "b.txt").read_text().startswith("1 0\n2 0\n3 0\n4 82\n"))

    def test_another_question_is_quoted_with_the_squares_as_given(self):
        self.file("ring", "p edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n")
        for board, start, end, other in (
            (["5", "--origin", 1], "1,1", "3,3", "5,5"),
            (["2x2x3", "--piece", "wazir", "--origin", 1], "1,1,1", "1,1,2", "2,1,1"),
            (["ring"], "1", "2", "4"),
        ):
            question = ["count", *board, "--checkpoint", "of" + board[0], "--start", start, "--end"]
            self.knight(*question, end)
            refusal = self.knight(*question, other, status=2).stderr
            self.assertRegex(refusal, f" from {start} to {end}', .* from {start} to {other}'")

    def test_another_question_or_any_damage_is_refused(self):
        question = ["count", 6, "--closed", "--checkpoint", "saved"]
        self.knight(*question)
        ((name, whole),) = self.saved().items()
        for other in (
            [6],
            ["6x7", "--closed"],
            [6, "--closed", "--series"],
            [6, "--closed", "--distinct"],
        ):
            refusal = self.knight("count", *other, "--checkpoint", "saved", status=2).stderr
            self.assertIn(f"saved/{name} is for another question", refusal)
        flips = [whole[:i] + bytes([whole[i] ^ 4]) + whole[i + 1 :] for i in range(len(whole))]
        for damaged in [*flips[::5], b"", whole[:-8], whole[:-1], whole + bytes(8)]:
            self.file(f"saved/{name}", damaged)
            self.assertIn(f"saved/{name} is damaged", self.knight(*question, status=2).stderr)
            self.assertEqual(self.saved(), {name: damaged})


class Ranks(CommandTest):
    """MPI's launcher listens on every interface, so it gets a namespace with only loopback."""

    program = "knight-mpi"

    def setUp(self):
        super().setUp()
        self.isolate = ["unshare", "--net"] + ["--map-root-user"] * (os.geteuid() != 0)
        if not (BUILD / "knight-mpi").exists():
            self.skipTest("knight-mpi is not built")
        if subprocess.run([*self.isolate, "true"], check=False).returncode:
            self.skipTest("this system allows no network namespace")

    def launch(self, ranks, *arguments):
        line = shlex.join(["mpirun", "-n", str(ranks), str(BUILD / self.program), *arguments])
        return subprocess.Popen(
            [*self.isolate, "sh", "-c", f"ip link set lo up && exec {line}"],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def together(self, ranks, *arguments, status=0):
        process = self.launch(ranks, *arguments)
        out, errors = process.communicate(timeout=300)
        self.assertEqual(process.returncode, status, errors)
        return out if status == 0 else errors

    def test_ranks_agree_with_one_process(self):
        for ranks, line in (
            (3, "6x12 --closed"),
            (1, "5"),
            (2, "6 --open --start a1"),
            (4, "4x5 --wrap torus --closed"),
            (2, "4x6 --wrap cols --series"),
            (2, "7 --closed"),
            (2, "4x8 --open --series --forbid 0,6-2,7 --forbid 1,0-3,1 --require 0,1-1,3"),
        ):
            question = ["count", *line.split()]
            self.assertEqual(self.together(ranks, *question), self.knight(*question).stdout)

    def test_a_failure_is_told_once(self):
        self.assertEqual(self.together(3, "count", "0", status=2).count("knight:"), 1)
        told = self.together(3, "count", "8", "--time-limit", "0.2", status=3)
        self.assertEqual(told.count("undecided"), 1)

    def test_an_mpi_that_buffers_nothing_and_allows_no_threads(self):
        self.program = "knight-mpi-grudging"
        self.assertEqual(self.together(3, "count", "6x8", "--closed"), "55488142\n")
        told = self.together(3, "count", "8", "--threads", "2", "--time-limit", "0.1", status=3)
        self.assertEqual(told.count("allows no threads"), 1)
        # Rank 0 dismisses the others just as they greet it.
        self.file("saved", "")
        self.together(3, "count", "6", "--checkpoint", "saved", status=4)

    def test_a_lost_rank_loses_only_its_work(self):
        process = self.launch(3, *CHUNKED)
        while process.poll() is None and not list(self.folder.glob("saved/*.checkpoint")):
            time.sleep(0.02)
        time.sleep(0.6)
        family = [process.pid]
        for parent in family:
            try:
                with open(f"/proc/{parent}/task/{parent}/children") as children:
                    family += map(int, children.read().split())
            except OSError:
                pass
        with contextlib.suppress(ProcessLookupError):
            os.kill(family[-1], signal.SIGKILL)
        process.communicate(timeout=300)
        self.assertEqual(self.together(2, *CHUNKED), ANSWER)
        self.assertEqual(self.knight(*CHUNKED).stdout, ANSWER)


if __name__ == "__main__":
    unittest.main()
