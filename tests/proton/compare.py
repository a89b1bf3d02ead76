#!/usr/bin/env python3
"""Runs vkd3d-proton's tests with two translators, and compares them test by test.

Each folder holds a libdxil-spirv-c-shared.so.2. The environment, such as VKD3D_CONFIG, is passed on.
The status is 1 if the second translator does worse than the first on any test.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

LIBRARY = "libdxil-spirv-c-shared.so.2"
SUMMARY = re.compile(
    r"tests executed \((\d+) failures, \d+ successful todo, (\d+) skipped, (\d+) todo, (\d+) bugs\)"
)
TIMER = re.compile(r"^translator: (\d+) blobs, (\d+) ns", re.MULTILINE)
# A test that waits on a hung device uses no processor.
WALL_SECONDS_PER_CPU_SECOND = 15


@dataclass
class Result:
    outcome: str
    translates: bool
    skipped: int = 0
    # Checks that failed where the suite expects the driver or vkd3d-proton to fail them.
    excused: int = 0
    blobs: int = 0
    nanoseconds: int = 0

    @property
    def is_clean(self) -> bool:
        return self.outcome in ("pass", "skip")

    def is_worse_than(self, other: "Result") -> bool:
        if not (self.is_clean and other.is_clean):
            return other.is_clean
        return self.skipped > other.skipped or self.excused > other.excused


def read_result(status: int, output: str) -> Result:
    translates = "translator: called" in output
    summary, timer = SUMMARY.search(output), TIMER.search(output)
    if status in (-signal.SIGXCPU, -signal.SIGKILL):
        return Result("timeout", translates)
    if status < 0 or not summary or not timer:
        return Result("crash", translates)
    failures, skipped, todo, bugs = map(int, summary.groups())
    outcome = "fail" if failures else "skip" if skipped else "pass"
    return Result(outcome, translates, skipped, todo + bugs, int(timer[1]), int(timer[2]))


class Suite:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.program: Path = arguments.program.resolve()
        self.results: Path = arguments.results.resolve()
        self.seconds: int = arguments.seconds
        self.jobs: int = arguments.jobs
        self.timer = self.results / "timer.so"
        self.results.mkdir(parents=True, exist_ok=True)
        source = Path(__file__).with_name("timer.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", self.timer, source, "-ldl"], check=True)

    def environment(self, folder: Path) -> dict[str, str]:
        if not (folder / LIBRARY).exists():
            sys.exit(f"error: there is no {folder / LIBRARY}")
        path = [str(folder.resolve()), os.environ.get("LD_LIBRARY_PATH", "")]
        # With its own cache, vkd3d-proton would run one translator's code for the other.
        own = {"LD_LIBRARY_PATH": ":".join(filter(None, path)), "VKD3D_SHADER_CACHE_PATH": "0"}
        return os.environ | own

    def names(self, folder: Path) -> list[str]:
        listed = subprocess.check_output(
            [self.program, "--list-tests"], env=self.environment(folder)
        )
        return re.findall(r"^test_\w+", listed.decode(), re.MULTILINE)

    def run_one(self, name: str, folder: Path, logs: Path) -> Result:
        environment = self.environment(folder) | {"VKD3D_TEST_MATCH": name}
        command = [
            "prlimit",
            f"--cpu={self.seconds}",
            "--core=0",
            "env",
            f"LD_PRELOAD={self.timer}",
        ]
        log = logs / f"{name}.log"
        with log.open("wb") as file:
            try:
                status = subprocess.run(
                    [*command, self.program],
                    env=environment,
                    stdout=file,
                    stderr=file,
                    timeout=self.seconds * WALL_SECONDS_PER_CPU_SECOND,
                    check=False,
                ).returncode
            except subprocess.TimeoutExpired:
                status = -signal.SIGKILL
        result = read_result(status, log.read_text(errors="replace"))
        log.with_suffix(".json").write_text(json.dumps(asdict(result)))
        return result

    def run(self, names: list[str], folder: Path, side: str, reuse: bool) -> dict[str, Result]:
        logs = self.results / side
        logs.mkdir(exist_ok=True)

        def result(name: str) -> Result:
            kept = logs / f"{name}.json"
            if reuse and kept.exists():
                return Result(**json.loads(kept.read_text()))
            return self.run_one(name, folder, logs)

        with ThreadPoolExecutor(self.jobs) as pool:
            return dict(zip(names, pool.map(result, names), strict=True))


def report(first: dict[str, Result], second: dict[str, Result]) -> bool:
    """Prints the comparison, and says whether the second is nowhere worse."""
    print(f"{len(first)} tests, of which {len(second)} call the translator")
    timed = [name for name in second if first[name].is_clean and second[name].is_clean]
    for side, results in ("first", first), ("second", second):
        counts = Counter(results[name].outcome for name in second)
        outcomes = ", ".join(
            f"{counts[it]} {it}" for it in ("pass", "skip", "fail", "crash", "timeout")
        )
        blobs = sum(results[name].blobs for name in timed)
        milliseconds = sum(results[name].nanoseconds for name in timed) / 1e6
        print(f"{side}: {outcomes}; {milliseconds:.0f} ms for {blobs} blobs, where both are clean")
    worse = [name for name in second if second[name].is_worse_than(first[name])]
    better = [name for name in second if first[name].is_worse_than(second[name])]
    for word, names in ("better", better), ("worse", worse):
        for name in names:
            sides = (f"{it.outcome} ({it.excused} excused)" for it in (first[name], second[name]))
            print(f"{word}: {name}: {', then '.join(sides)}")
    return not worse


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="vkd3d-proton's tests/d3d12")
    parser.add_argument("first", type=Path, help="the folder of the translator to compare with")
    parser.add_argument("second", type=Path, help="the folder of the translator under test")
    parser.add_argument("--results", type=Path, default=Path("target/proton"), help="where logs go")
    parser.add_argument("--only", default="", help="a pattern that a test's name must hold")
    parser.add_argument("--skip", default="^$", help="a pattern that it must not hold")
    parser.add_argument("--seconds", type=int, default=30, help="processor time for each test")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--reuse", action="append", default=[], choices=["first", "second"], help="keep results"
    )
    arguments = parser.parse_args()
    suite = Suite(arguments)
    names = suite.names(arguments.first)
    names = [
        it for it in names if re.search(arguments.only, it) and not re.search(arguments.skip, it)
    ]
    if not names:
        sys.exit("error: no test is left to run")
    first = suite.run(names, arguments.first, "first", "first" in arguments.reuse)
    # The library cannot matter to a test that never calls it.
    translating = [name for name in names if first[name].translates]
    second = suite.run(translating, arguments.second, "second", "second" in arguments.reuse)
    return 0 if report(first, second) else 1


if __name__ == "__main__":
    sys.exit(main())
