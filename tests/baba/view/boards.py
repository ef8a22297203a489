from puzzlehand.baba.levels.text_format import parse_level


def game_of(*rows):
    return parse_level("\n".join(["puzzlehand baba 1", *rows])).new_game()
