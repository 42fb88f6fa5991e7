"""The counts that take minutes."""

from harness import Bench
from suite_counts import within


def run(bench: Bench) -> None:
    within(bench, "8 --directed", 19591828170979904, 300, 8)
    within(bench, "8x10 --closed", 4235482818156697040, 300, 8)
