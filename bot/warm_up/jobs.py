"""The job that warms a worker up. It imports its module as it runs, so that only a worker loads that."""


def warm_up() -> None:
    from bot.warm_up import pictures

    pictures.draw_one_of_each()
