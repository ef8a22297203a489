"""A process that plays one move a call and reports each that was acknowledged."""

import random
import sys

from tests.playing import Agent

if __name__ == "__main__":
    chance, agent = random.Random(sys.argv[1]), Agent()
    print("ready", flush=True)
    while True:
        moves = chance.choices(["up", "down", "left", "right"], k=chance.choice([1, 1, 1, 40]))
        answer = agent.try_moves(moves=",".join(moves))
        assert answer.exit_code == 0, answer
        print("".join(move[0].upper() for move in moves), flush=True)
