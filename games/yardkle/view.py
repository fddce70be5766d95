from games.yardkle.rules import Yardkle


def board(state: Yardkle, maths: bool) -> object:
    return state
