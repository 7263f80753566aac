"""A phrase: a few tokens with one meaning."""

from typing import NamedTuple

from muster.wants.prose.needs import Need, Needs


class Phrase(NamedTuple):
    """The tokens from `first` up to `past`.

    Attributes:
        kind: `need`, `role`, `count`, `unknown`, `foreign`, a mark's kind, or a kind of term in grammar.toml.
        meaning: A role's name, a count, the pronouns, or why a word cannot be used.
        needs: What a `need` asks for.
        plural: Whether it names several people, as "sergeants" does.
    """

    kind: str
    first: int
    past: int
    meaning: str = ""
    needs: Needs | None = None
    plural: bool = False

    @property
    def need(self) -> Need:
        """The first need, which stands for all of them."""
        return self.needs[0][0] if self.needs else Need("", self.kind)
