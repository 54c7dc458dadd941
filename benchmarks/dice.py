"""Rolls and formats, beside Avrae's d20 package. `pip install d20` first: it is no dependency of Navcomp's."""

import statistics
import time

import d20

from bot.dice.roller import roll

RUNS = 3000


def microseconds(roller, texts):
    start = time.perf_counter()
    for text in texts:
        str(roller(text))
    return (time.perf_counter() - start) / len(texts) * 1e6


def main():
    ratios = []
    print("| Roll | Input | Navcomp, µs | d20, µs | Ratio |\n|---|---|---|---|---|")
    for dice in ("1d20+5", "4d6kh3", "10d10e10", "100d6"):
        for kind in ("repeated", "never seen"):
            best = {roll: float("inf"), d20.roll: float("inf")}
            for attempt in range(5):
                # Adding a new number defeats both parsers' caches.
                texts = [dice if kind == "repeated" else f"{dice}+{attempt * RUNS + n}" for n in range(RUNS)]
                best = {roller: min(taken, microseconds(roller, texts)) for roller, taken in best.items()}
            ratios.append(best[d20.roll] / best[roll])
            print(f"| `{dice}` | {kind} | {best[roll]:.1f} | {best[d20.roll]:.1f} | {ratios[-1]:.1f} |")
    print(f"Geometric mean {statistics.geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


if __name__ == "__main__":
    main()
