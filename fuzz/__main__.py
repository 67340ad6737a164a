"""Runs each target under atheris, in a process of its own, and says what each one got."""

import argparse
import math
import os
import re
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

from fuzz.seeds import seeds, words
from fuzz.targets import TARGETS

_LIMITS = ("-max_len=1500", "-timeout=30", "-rss_limit_mb=1024", "-print_final_stats=1")


def main() -> int:
    parser = argparse.ArgumentParser("python -m fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--runs", type=int, default=2000, help="inputs for each (default 2000)")
    parser.add_argument("--seconds", type=int, help="give each this much processor time instead")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the corpus and logs here")
    args = parser.parse_args()
    if unknown := set(args.targets) - set(TARGETS):
        parser.error(f"there is no target {unknown.pop()}: choose from {', '.join(TARGETS)}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)).resolve()
        passed = [_fuzz(target, folder / target, args) for target in args.targets or TARGETS]
    return 0 if all(passed) else 1


def _fuzz(target: str, folder: Path, args: argparse.Namespace) -> bool:
    _prepare(target, folder)
    before, inputs, cpu = _cpu_of_children(), 0, 0.0
    # The fuzzer goes by the clock, so on a busy machine it is started again on its corpus.
    for seed in count(args.seed):
        length = f"-runs={args.runs}"
        if args.seconds:
            length = f"-max_total_time={math.ceil(args.seconds - cpu)}"
        has_passed, report = _run(target, folder, [length, f"-seed={seed}"])
        runs = re.search(r"number_of_executed_units: (\d+)", report)
        inputs, cpu = inputs + (int(runs[1]) if runs else 0), _cpu_of_children() - before
        if not has_passed or cpu >= (args.seconds or 0):
            break
    verdict = "no findings" if has_passed else "FAILED"
    print(f"{target}: {inputs:,} inputs, {cpu:.0f} s of CPU, {verdict}")
    if not has_passed:
        print("\n".join(report.splitlines()[-45:]))
    sys.stdout.flush()
    return has_passed


def _prepare(target: str, folder: Path) -> None:
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed)
    quoted = ("".join(f"\\x{byte:02x}" for byte in word) for word in words(target))
    (folder / "words").write_text("".join(f'"{word}"\n' for word in quoted), encoding="ascii")


def _run(target: str, folder: Path, flags: list[str]) -> tuple[bool, str]:
    command = [sys.executable, "-m", "fuzz.harness", target, str(folder / "corpus"), *flags]
    command += [*_LIMITS, f"-dict={folder / 'words'}", f"-artifact_prefix={folder}{os.sep}"]
    log = folder / "log"
    with log.open("wb") as file:
        root = Path(__file__).parents[1]
        status = subprocess.run(command, stdout=file, stderr=file, cwd=root, check=False).returncode
    return status == 0, log.read_text(encoding="utf-8", errors="replace")


def _cpu_of_children() -> float:
    return os.times().children_user + os.times().children_system


if __name__ == "__main__":
    sys.exit(main())
