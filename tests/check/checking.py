"""A tour in several spellings, and assertions about the verdicts of `knight check`."""

from itertools import product

from command import CommandTest

GRID = [[1, 14, 9, 20, 23], [10, 19, 22, 15, 8], [5, 2, 13, 24, 21], [18, 11, 4, 7, 16]]
GRID += [[3, 6, 17, 12, 25]]
OPEN = sorted(product(range(5), repeat=2), key=lambda at: GRID[at[0]][at[1]])
NAMES = [f"{'abcde'[col]}{5 - row}" for row, col in OPEN]  # from a5 to e1
CHESS = " ".join(NAMES)
NUMBERS = [5 * row + col for row, col in OPEN]


def lines(items):
    return "".join(f"{item}\n" for item in items)


def rows(grid):
    return lines(" ".join(f"{cell:>2}" for cell in row) for row in grid)


def numbered(items, first=1):
    return [f"{step}. {item}" for step, item in enumerate(items, first)]


class CheckTest(CommandTest):
    def check(self, text, *options, status=0):
        return self.knight("check", "-", *options, stdin=text, status=status)

    def assert_valid(self, text, *options, kind="open tour"):
        with self.subTest(text):
            said = self.check(text, *options).stdout
            self.assertEqual(said.count("valid"), 1)
            self.assertEqual(said.splitlines()[0], f"valid {kind}")

    def assert_unreadable(self, text, cause, *options):
        with self.subTest(text):
            done = self.check(text, *options, status=2)
            self.assertEqual(done.stdout, "")
            self.assertIn(cause, done.stderr)

    def fault(self, text, *options):
        return self.check(text, *options, status=1).stdout
