"""Holds laid-out land to its limits, over 100 seeds of eight very different ratings."""

import time
from collections import Counter

from bot.wilderness.land.recipe import Recipe
from tests.samples.land import STARTS, faults, ground_of, land_of, shares


def main():
    for start in STARTS:
        found, measured, seconds = Counter(), [], 0
        for seed in range(100):
            recipe, began = Recipe(f"{seed:x}", start), time.process_time()
            land_of(recipe)
            seconds += time.process_time() - began
            found.update(faults(recipe))
            measured.append(shares(ground_of(recipe)))
        spans = [
            f"{what} {min(each[what] for each in measured):.1f}-{max(each[what] for each in measured):.1f}%"
            for what in measured[0]
        ]
        print(*vars(start).values(), *spans, f"{seconds / 100:.2f} s", dict(found) or "no faults", flush=True)


if __name__ == "__main__":
    main()
