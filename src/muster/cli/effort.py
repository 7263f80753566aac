"""How many lives a roll's searches took."""

from muster.progress import Progress
from muster.records.life import Life


class Effort:
    def __init__(self) -> None:
        self.lives = self.died = self.turned_away = self.steered = 0

    def add(self, life: Life) -> Life:
        if search := life.search:
            self.lives += search.lives
            self.died += search.died
            self.turned_away += search.turned_away
            self.steered += life.origin == "steered"
        return life

    def include(self, other: "Effort") -> None:
        self.lives += other.lives
        self.died += other.died
        self.turned_away += other.turned_away
        self.steered += other.steered


class ShownEffort(Effort):
    """Shows how a long search is going, too."""

    def __init__(self, progress: Progress, tries: int) -> None:
        super().__init__()
        self.progress = progress
        self.tries = tries
        self.is_showing = False

    def hear(self, tried: int) -> None:
        self.is_showing = True
        self.progress(tried, self.tries)

    def stop_showing(self) -> None:
        self.is_showing = False
        self.progress(self.tries, self.tries)

    def add(self, life: Life) -> Life:
        if self.is_showing:
            self.stop_showing()
        return Effort.add(self, life)
