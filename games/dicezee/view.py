from games.dicezee.rules import Dicezee


def board(state: Dicezee, maths: bool) -> object:
    return state
