"""One target under atheris: `python -m fuzz.harness TARGET [a corpus or a file] [-flags]`."""

import sys

import atheris

if __name__ == "__main__":
    # The rules and the engines are not what is being tested, and tracing them is slow.
    untraced = ["othello.model", "othello.engines", "othello.players"]
    with atheris.instrument_imports(include=["othello"], exclude=untraced):
        from fuzz.targets import TARGETS

    atheris.Setup([sys.argv[0], *sys.argv[2:]], TARGETS[sys.argv[1]])
    atheris.Fuzz()
