"""A battle's jobs for workers. Each imports its module as it runs, so that only a worker loads that."""

from bot.drawing.canvas import Canvas, Paper
from bot.hyperspace.rules import Battle


def draw_battle(titled: tuple[Battle, str], paper: Paper) -> Canvas:
    from bot.hyperspace import picture

    return picture.draw_battle(titled, paper)


def draw_board(sized: tuple[Battle, int], paper: Paper) -> Canvas:
    from bot.hyperspace import picture

    return picture.draw_board(sized, paper)
