"""Sets up the `dominoes` package with one of our hands, so that both work on the same deals."""

import dominoes

from domino import Hand, halves


def their_game(hand: Hand) -> dominoes.Game:
    """The same deal, before its first play."""
    game = dominoes.Game.new(starting_player=hand.turn)
    game.hands = [dominoes.Hand(dominoes.Domino(*halves(tile)) for tile in hand.tiles(seat)) for seat in range(4)]
    game.valid_moves = tuple((tile, True) for tile in game.hands[hand.turn])
    return game


def their_moves(game: dominoes.Game) -> dict[str, tuple[dominoes.Domino, bool]]:
    """Its valid moves in its order of preference, by the way we write them."""

    def written(tile: dominoes.Domino, on_left: bool) -> str:
        if not game.moves:
            return f"{max(tile)}-{min(tile)}"
        end = game.board.left_end() if on_left else game.board.right_end()
        return f"{end}-{sum(tile) - end}"

    return {written(*move): move for move in game.valid_moves}
