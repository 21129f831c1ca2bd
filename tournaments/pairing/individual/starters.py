"""The first rounds from which the schedules of small fields are turned, as `whist.py` describes.

No one formula gives a whist design at every size, and a search is too slow to run at the desk, so what a search found
is kept here. The tests check each schedule by counting.
"""

# Each four numbers are a table: a pair, and the pair that it plays. Partners stand at every distance round the circle
# once. Opponents stand at every distance twice, or at most twice where two or three players rest.
STARTERS: dict[int, tuple[int, ...]] = {
    4: (0, 1, 2, 3),
    5: (1, 4, 2, 3),
    6: (0, 5, 2, 3),
    8: (0, 3, 5, 6, 1, 7, 2, 4),
    9: (1, 2, 4, 8, 3, 6, 5, 7),
    10: (0, 4, 2, 5, 3, 9, 6, 7),
    12: (0, 4, 1, 6, 2, 10, 9, 11, 3, 5, 7, 8),
    13: (1, 5, 8, 10, 2, 3, 4, 11, 6, 9, 7, 12),
    14: (0, 6, 8, 13, 2, 5, 4, 9, 3, 7, 10, 11),
    15: (2, 11, 3, 8, 4, 12, 6, 7, 5, 9, 10, 13),
    16: (0, 1, 5, 14, 2, 4, 7, 11, 3, 8, 10, 15, 6, 13, 9, 12),
    17: (1, 11, 6, 15, 2, 7, 4, 8, 3, 5, 13, 14, 9, 12, 10, 16),
    18: (0, 4, 2, 11, 3, 14, 9, 17, 5, 6, 10, 13, 7, 12, 8, 15),
    19: (2, 10, 7, 17, 3, 4, 8, 14, 5, 9, 11, 16, 6, 13, 12, 15),
    20: (0, 1, 9, 19, 2, 8, 12, 14, 3, 13, 6, 17, 4, 16, 15, 18, 5, 10, 7, 11),
    21: (1, 12, 4, 7, 2, 19, 9, 18, 3, 5, 11, 17, 6, 20, 8, 16, 10, 15, 13, 14),
    22: (0, 3, 7, 8, 2, 15, 5, 11, 4, 16, 10, 14, 6, 13, 18, 21, 9, 19, 12, 17),
    23: (2, 11, 17, 20, 3, 16, 15, 19, 4, 5, 7, 14, 6, 12, 10, 18, 8, 13, 9, 21),
    24: (0, 1, 13, 22, 2, 5, 8, 12, 3, 18, 17, 23, 4, 6, 11, 21, 7, 19, 10, 15, 9, 16, 14, 20),
    25: (1, 6, 9, 19, 2, 13, 12, 21, 3, 20, 7, 10, 4, 17, 8, 15, 5, 11, 14, 16, 18, 22, 23, 24),
}

# At these sizes every first round spreads the opponents badly. Each word is a round, and each letter a player.
WHOLE_SCHEDULES = {
    7: "abcd aefg bcef acdg bdeg afbg cfde adbe bfcg agce",
    11: (
        "ehdkgijf ajcghkib aekfcjdb ecihgdbf kafijehg aidcbhjk daegkbfc "
        "chgfdeij afhjkigb ckdjbaei hdgabcfe idfhjgek hajbcikg"
    ),
}
