from bot.dice.source import DiceSource


class OutOfDiceError(Exception):
    """Carries the sides of the die that was wanted."""


class Loaded(DiceSource):
    """Gives these faces, counted from 1."""

    def __init__(self, faces):
        super().__init__()
        self.left = list(faces)

    def faces(self, count, sides):
        if len(self.left) < count:
            raise OutOfDiceError(sides)
        taken, self.left = self.left[:count], self.left[count:]
        return [face - 1 for face in taken]
