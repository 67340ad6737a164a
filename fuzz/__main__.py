"""Runs each target under atheris, in a process of its own, and says what each one got."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from fuzz.seeds import seeds, words
from fuzz.targets import TARGETS

_LIMITS = ("-max_len=1500", "-timeout=30", "-rss_limit_mb=1024", "-print_final_stats=1")


def main() -> int:
    parser = argparse.ArgumentParser("python -m fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--runs", type=int, default=2000, help="inputs for each (default 2000)")
    parser.add_argument("--seconds", type=int, help="run each for this long instead")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the corpus and logs here")
    args = parser.parse_args()
    if unknown := set(args.targets) - set(TARGETS):
        parser.error(f"there is no target {unknown.pop()}: choose from {', '.join(TARGETS)}")
    length = f"-max_total_time={args.seconds}" if args.seconds else f"-runs={args.runs}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)).resolve()
        flags = [length, f"-seed={args.seed}"]
        passed = [_fuzz(target, folder / target, flags) for target in args.targets or TARGETS]
    return 0 if all(passed) else 1


def _fuzz(target: str, folder: Path, flags: list[str]) -> bool:
    corpus, dictionary, log = folder / "corpus", folder / "words", folder / "log"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    quoted = ("".join(f"\\x{byte:02x}" for byte in word) for word in words(target))
    dictionary.write_text("".join(f'"{word}"\n' for word in quoted), encoding="ascii")
    command = [sys.executable, "-m", "fuzz.harness", target, str(corpus), *flags, *_LIMITS]
    command += [f"-dict={dictionary}", f"-artifact_prefix={folder}{os.sep}"]
    before = _cpu_of_children()
    with log.open("wb") as file:
        root = Path(__file__).parents[1]
        status = subprocess.run(command, stdout=file, stderr=file, cwd=root, check=False).returncode
    report = log.read_text(encoding="utf-8", errors="replace")
    runs = re.search(r"number_of_executed_units: (\d+)", report)
    verdict = "FAILED" if status else "no findings"
    cpu = _cpu_of_children() - before
    print(f"{target}: {int(runs[1]) if runs else 0:,} inputs, {cpu:.0f} s of CPU, {verdict}")
    if status:
        print("\n".join(report.splitlines()[-45:]))
    sys.stdout.flush()
    return status == 0


def _cpu_of_children() -> float:
    return os.times().children_user + os.times().children_system


if __name__ == "__main__":
    sys.exit(main())
