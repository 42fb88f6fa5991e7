"""Counts go on from checkpoints that release 1 wrote. Never change a sample.

A count that ignored its checkpoint would still be right, so each test also runs on a copy with
MARK added to a saved number, and looks for the mark in the answer."""

import shutil
import struct
import unittest
from pathlib import Path

from command import CommandTest

SAMPLES = Path(__file__).resolve().with_name("samples") / "checkpoints"
MARK = 10**12


def checksum(words):
    total = 0
    for word in words:
        total ^= word
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
            total = (total ^ total >> shift) * factor % 2**64
        total = ((total ^ total >> 31) + 1) % 2**64
    return total


def add_mark(file, place):
    heading, question, body = file.read_bytes().split(b"\n", 2)
    words = [word for (word,) in struct.iter_unpack("<Q", body[:-8])]
    words[place] += MARK
    text = heading + b"\n" + question
    words.append(checksum([*text, *words]))
    file.write_bytes(text + b"\n" + struct.pack(f"<{len(words)}Q", *words))


class Checkpoints(CommandTest):
    def go_on(self, sample, question, marked_word=None):
        copy = shutil.copytree(SAMPLES / sample, self.folder / f"{sample}{marked_word}")
        if marked_word is not None:
            add_mark(*copy.iterdir(), marked_word)
        return self.knight("count", *question.split(), "--checkpoint", copy).stdout

    def assert_sum_is_used(self, sample, question, count):
        self.assertEqual(int(self.go_on(sample, question)), count)
        self.assertEqual(int(self.go_on(sample, question, marked_word=-1)), count + MARK)

    def test_a_finished_count(self):
        self.assert_sum_is_used("finished", "6 --closed", 9862)

    def test_a_count_stopped_part_way(self):
        self.assert_sum_is_used("stopped", "7x8 --closed", 34524432316)

    def test_a_series_goes_on_to_a_greater_length(self):
        question = "3x16 --open --series"  # saved at 3x10
        afresh = self.knight("count", *question.split()).stdout
        self.assertEqual(len(afresh.splitlines()), 16)
        self.assertEqual(self.go_on("series", question), afresh)
        # The first words: how many counts, three of no limbs, and the one limb of 3x4's.
        marked = self.go_on("series", question, marked_word=5)
        self.assertEqual(marked, afresh.replace("\n4 8\n", f"\n4 {8 + MARK}\n"))
        self.assertIn(str(8 + MARK), marked)


if __name__ == "__main__":
    unittest.main()
