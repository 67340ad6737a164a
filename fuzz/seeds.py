"""Where each target starts from: small valid inputs made here, and the words of its format."""

import random

from othello.formats import Format, write_game
from othello.formats.wthor import pack
from othello.model import Color, Game, Position
from othello.model.game import GameInfo

_START = str(Position.start())
_GGF = f"(;GM[Othello]TI[1:00/0:02]TY[8]BO[8 {_START.replace('X', '*')}]B[F5//1.5]W[F6];)"
_WRITTEN = {
    "transcript": [
        "Title\n1. F5 d6\n2. C3 d3\n\nd3-c3-b3-b2-f5-a3-a1-c1 -- e3 33-31\n",
        'id,black,white,moves\n7,"Ann, A",Bob,f5d6c3d3c4\n',
        "F5d6C3d3C4   Tiger\n+d3-c3+c4: -04 10\n",
        "f5d6c3\nRound: 3\nBlack: A\nWhite: B\nBlack disks: 9\nNotes: c3\n黒f5 白d6 「F5F6E6」\n",
        'black,white,winner,result,date,moves,notes\nA,B,-1,Oct-54,5/3/24,44 45 26 43,"a\nb"\n',
        "Player 'X' move: e6\nLegal: a1 b2\nO plays d6\nBlack: c4\nWhite: pass\nResult: B+R\n",
        ".. 02 01 ..\n03 () ## ..\n.. ## () ..\n.. .. .. ..\n",
        f"a.org/?start_board={_START[:64]}&start_color=white&kifu=e3 f5d6c3f5f6e6\n",
    ],
    "obf": [
        f"% a comment\n{_START}; F5:+0; D3:-2; --:-127;\n",
        "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\n",
        "8/8/8/3pP3/3PPP2/8/8/8[Pp] b 0 2\n[4 ---- -O*- -*O- ---- *] Name % so\n",
        "- - - -\n- O X -\n- X O -\n- - - -\nwhite to move\n",
        "  A B C D\n1 - - . - 1\n2 - O * - 2  White's turn\n3 - * O - 3\n4 - - - - 4\n",
    ],
    "ggf": [f"2 {_GGF}{_GGF}\n", "(;GM[Othello]TY[4k]KM[-1.5]KB[b1]RE[+6:r]B[b1/2.0/0:03];)"],
    "pgn": [
        '[Black "A"]\n[Variant "xot"]\n1. f5 {a} d6 (1... f6 2. e6) 2. c3 $1 ; b\n1-0\n',
        '[Date "1"] ; x\n[Date "2"]\n[Termination "time"]\n[Result "B+3"]\nf5! $14 {[%clk 1]} *',
    ],
    "sgf": [
        "(;FF[4]GM[2]SZ[4]AB[cb][bc:cc]AW[b2]PL[W]RE[W+T]W[db];B[PA];)",
        "(;GM[2]RE[B+1.5]GC[a];B[fe]TE[2]BM[1]LB[aa:b][cc:d];N[a];N[b];W[df]WL[9])",
    ],
    "json": [
        '{"players": [{"name": "A"}, "B"], "position": {"startPos": "f5", "moves": '
        '[{"m": "d6", "t": 900}, {"s": "LOSE:RESIGN"}]}}\n'
        f'{{"games": [{{"board": "{_START}", "size": 8, "moves": "f5"}}]}}',
        '{"4": {"board_player": 34628173824, "board_opponent": 68853694464, "player": 0}, '
        '"5": {"policy": 44}, "black_player": "A"} {"moves": [37, 43, 18], "winner": 2}',
    ],
    "mixed": [f'[Black "A"] 1. f5 *{_GGF}f5d6\n(;GM[2];B[fe]){{"moves": ["f5"]}}\n{_START};'],
    "flags": [_START, "1. F5 d6 2. c3", "d3c3b3b2f5a3a1c1PAe3", "4/1pP1/1Pp1/4 w", "0110" * 4],
    "gtp": [
        "1 boardsize 4\nclear_board\nkomi 0.5\ntime_settings 9 5 2\nplay b b1\ngenmove w\nundo\n"
        "time_left w 3 1\nreg_genmove w\ngrhino-auto_play\nplay b pass\nfinal_score # done\n",
        f"set_game Othello\ngrhino-setup_board {_START}\nloadsgf a 2\nshowboard\nlist_commands\n"
        "known_command name\ngogui-rules_legal_moves\ngogui-rules_final_result\nquit\n",
    ],
    "nboard": [
        f"nboard 2\nset depth 1\nset game {_GGF}\nping 1\nhint 2\ngo\nmove E6/1.0/0.4\nf4\n",
        "set game (;TY[4]B[b1];)\nset contempt 0\nmove PA\nanalyze\nlearn\nquit\n",
    ],
}
_COMMON = ["pass", "PA", "--", "f5", "a10", "\r\n", "\ufeff", "\xa0", "\uff46", "é", "nan", "1e999"]
WORDS = {
    "transcript": ["moves,", "black;", "\t", "@@@@", "{", "}", "1-0", _START + ";"],
    "obf": [":+64;", "black", "0", "1", "●", "%", "/8", "--:-127"],
    "ggf": ["(;", ";)", "TY[s8r18]", "TY[8a]", "TY[88]", "BO[", "RE[", ":t", "KM[", "B[", "W["],
    "pgn": ['[FEN "', '[Termination "time"]', '"]', "[%emt ", "{", "}", "(", ")", "*", '\\"'],
    "sgf": ["(;", "GM[2]", "SZ[", "AB[", "AE[", "PL[W]", ";B[]", ";W[", "C[", "MT[", "\\]", "B+R"],
    "json": ['"parents":', '"selected":', '"conceded":', "null", "true", "NaN", "{}", "[]", "-1"],
    "mixed": ["(;", ";)", '[White "B"]', "{", "}", "*", "33-31", "\n", "Black: ", "() ##", "|"],
    "gtp": ["genmove b\n", "play w ", "undo\n", "boardsize 16\n", "inf", "time_left b "],
    "nboard": ["go\n", "hint 9\n", "move ", "set game ", "TB[", "RE[-2:t]"],
}


def seeds(target: str) -> list[bytes]:
    if target == "wthor":
        return [pack([_game(8, 60), _game(8, 9)], 2024), pack([_game(10, 12)], 1999)]
    texts = list(_WRITTEN.get(target, []))
    if target in list(Format):
        games = [_game(4, 20), _annotated(_game(8, 5)), _game(10, 3)]
        texts += [write_game(game, Format(target)) for game in games]
        texts.append(texts[-3] + texts[-2])
        return [*(text.encode() for text in texts), texts[0].encode("utf-16")]
    return [text.encode() for text in texts]


def words(target: str) -> list[bytes]:
    return [word.encode() for word in (*_COMMON, *WORDS.get(target, []))]


def _game(size: int, plies: int) -> Game:
    rng, game = random.Random(plies), Game(Position.start(size))
    while len(game.moves) < plies and (moves := game.position.legal_moves()):
        game.play(rng.choice(moves))
    return game


def _annotated(game: Game) -> Game:
    game.info = GameInfo('Zoë [1] "Z" \\', "Bob", "Open", "Here", "2024.01.31", {"Round": "2"})
    game.undo()
    for move in game.position.legal_moves()[:2]:
        game.play(move, 1.25).comment = "a (fine] move}"
        game.node.extras = (("pgn", "%clk", "1"), ("sgf", "TR", "aa", "bb"), ("ggf", "CO", "x"))
        game.undo()
    game.redo()
    game.concede(Color.WHITE)
    return game
