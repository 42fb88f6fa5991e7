"""What can be told of a picture without looking at it."""

import math
import os
import re
import struct
import unittest
from xml.etree import ElementTree

from command import ROOT, CommandTest

SVG = "{http://www.w3.org/2000/svg}"
CELL = 64

# fontconfig keeps its caches to the end, which LeakSanitizer would report.
os.environ["LSAN_OPTIONS"] = f"suppressions={ROOT}/tests/draw/leaks.txt:print_suppressions=0"


class Pictures(CommandTest):
    def svg(self, *arguments, **options):
        return ElementTree.fromstring(self.knight(*arguments, "--format", "svg", **options).stdout)

    @staticmethod
    def texts(picture, bold=False):
        found = picture.iter(SVG + "text")
        return [text.text for text in found if not bold or text.get("font-weight")]

    def test_each_number_stands_where_the_grid_has_it(self):
        picture = self.svg("tour", "5x6")
        steps = [text for text in picture.iter(SVG + "text") if text.get("font-weight")]
        steps.sort(key=lambda text: (float(text.get("y")), float(text.get("x"))))
        self.assertEqual([step.text for step in steps], self.knight("tour", "5x6").stdout.split())

    def test_no_long_line_crosses_a_wrapped_board(self):
        for wrap in ("cols", "rows", "torus", "mobius", "klein"):
            picture = self.svg("tour", 7, "--seed", 1, "--wrap", wrap)
            for line in picture.iter(SVG + "path"):
                x, y, *rest = map(float, re.split("[ L]", line.get("d")[1:]))
                if x != rest[0] and y != rest[1]:
                    self.assertLess(math.dist((x, y), rest[:2]), CELL * math.sqrt(5) + 1)

    def test_words_stay_text(self):
        picture = self.svg("tour", "3x4", "--words", "<b>-&amp;-\"é\x01'-</text>")
        self.assertEqual(self.texts(picture)[-5:], ["<b>", "&amp;", '"é', "'", "</text>"])
        self.knight("tour", "3x4", "--words", "a " * 13, "--format", "svg", status=2)

    def test_a_fault_and_a_reason_are_marked(self):
        faulty = self.svg("draw", "-", stdin="1 2 3\n", status=1)
        self.assertIn("no knight's move", " ".join(self.texts(faulty)))
        self.knight("tour", 3, "--explain", "why.svg", status=1)
        reason = ElementTree.parse(self.folder / "why.svg").getroot()
        self.assertEqual([box.get("fill") for box in reason].count("#ffcdb8"), 1)

    def test_a_worksheet_shows_just_the_clues(self):
        clues = [cell for cell in self.knight("puzzle", 6).stdout.split() if cell != "."]
        self.assertEqual(self.texts(self.svg("puzzle", 6), bold=True), clues)

    def test_the_ending_chooses_the_format(self):
        made = {}
        for name in ("a.png", "a.PDF", "a.gif"):
            self.knight("tour", 5, "-o", name)
            made[name] = (self.folder / name).read_bytes()
        self.assertEqual(struct.unpack(">4x4s8xII", made["a.png"][:24]), (b"\r\n\x1a\n", 816, 816))
        self.assertTrue(made["a.PDF"].startswith(b"%PDF") and b"%%EOF" in made["a.PDF"][-8:])
        self.assertEqual(made["a.gif"].count(b"\x21\xf9\x04"), 25)

    def test_large_boards_and_maps_are_drawn(self):
        self.knight("tour", 400, "-o", "tour.png")
        self.knight("route", 400, "--start", "a1", "--map", "-o", "map.pdf")
        self.assertTrue(all(path.stat().st_size > 5000 for path in self.folder.iterdir()))


if __name__ == "__main__":
    unittest.main()
