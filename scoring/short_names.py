"""Long names, cut so that each keeps the words that tell it from the others."""

from collections import Counter
from collections.abc import Iterable, Set
from itertools import groupby

GAP = "…"


class ShortNames:
    def __init__(self, names: Iterable[str]) -> None:
        split = {tuple(name.split()) for name in names}
        self.beginning_with = Counter(words[:length] for words in split for length in range(len(words) + 1))

    def fit(self, name: str, letters: int) -> str:
        """Keeps each word at which the name parts from another, the last first, and then the words around that one."""
        if len(name) <= letters:
            return name
        words, count = tuple(name.split()), self.beginning_with
        forks = [at for at in range(len(words)) if count[words[: at + 1]] < count[words[:at]]] or [0]
        kept = {forks[-1]}
        for run in (reversed(forks), range(forks[-1], len(words)), range(forks[-1], -1, -1)):
            for at in run:
                if len(_joined(words, kept | {at})) > letters:
                    break
                kept.add(at)
        short = _joined(words, kept)
        end = (letters - 1) // 2
        return short if len(short) <= letters else short[: letters - 1 - end] + GAP + short[len(short) - end :]


def _joined(words: tuple[str, ...], kept: Set[int]) -> str:
    runs = groupby(range(len(words)), kept.__contains__)
    return "".join(" ".join(words[at] for at in run) if is_kept else GAP for is_kept, run in runs)
