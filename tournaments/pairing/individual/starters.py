STARTERS: dict[int, tuple[int, ...]] = {}
