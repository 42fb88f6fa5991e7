"""The folders of src keep to the map in docs/architecture.md."""

import re
import unittest
from collections import Counter

from command import ROOT

SRC = ROOT / "src"
ENGINES = ["cycle", "search", "clues", "textbook", "symmetric", "best", "longest", "uncrossed"]
ENGINES += ["frontier", "count", "puzzle", "magic"]
LAYERS = ["base", "graph", *ENGINES, "board", "text", "draw", "check", "grid", "route"]
LAYERS += ["walks", "api"]


def code_of(file):
    return re.sub(r"(?s)/\*.*?\*/", "", file.read_text())


def included_by(folder):
    texts = (file.read_text() for file in (SRC / folder).rglob("*.[ch]"))
    return {name for text in texts for name in re.findall(r'(?m)^#include "(\w+)/', text)}


class Layers(unittest.TestCase):
    def test_the_map_has_each_folder_in_its_place(self):
        self.assertCountEqual(LAYERS, [folder.name for folder in SRC.iterdir()])
        page = (ROOT / "docs/architecture.md").read_text()
        self.assertEqual(re.findall(r"(?m)^\| `src/(\w+)` \|", page), LAYERS)

    def test_a_folder_includes_only_earlier_ones(self):
        for place, folder in enumerate(LAYERS):
            self.assertEqual(included_by(folder) - set(LAYERS[: place + 1]), set(), folder)

    def test_no_engine_knows_a_board(self):
        for folder in "graph", *ENGINES:
            for file in (SRC / folder).rglob("*.[ch]"):
                self.assertNotRegex(code_of(file), r"\bknight_(board|path|leaper)", file)

    def test_the_checkers_use_neither_an_engine_nor_its_moves(self):
        self.assertEqual(included_by("check") & {"graph", *ENGINES}, set())
        for file in (SRC / "check").rglob("*.[ch]"):
            self.assertNotRegex(code_of(file), r"board/moves\.h|\bkn_move(_between)?\(", file)

    def test_a_name_has_one_meaning(self):
        names = Counter()
        for file in SRC.rglob("*.h"):
            code = code_of(file)
            own = re.findall(r"(?m)^(?:typedef .*)?\} (kn_\w+);", code)
            own += re.findall(r"(?m)^#define (KN_\w+)", code)
            own += re.findall(r"(?m)^typedef [\w ]+ (kn_\w+);", code)
            own += re.findall(r"(?m)^\w[\w *]*[ *](kn_\w+)\(", code)
            for members in re.findall(r"\benum \w* ?\{([^}]*)\}", code):
                own += re.findall(r"(?:^|,)\s*(KN_\w+)", members)
            names.update(set(own))
        self.assertEqual([name for name, times in names.items() if times > 1], [])


if __name__ == "__main__":
    unittest.main()
