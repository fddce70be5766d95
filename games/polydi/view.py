from games.polydi.rules import Polydi


def board(state: Polydi, maths: bool) -> object:
    return state
