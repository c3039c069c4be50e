#!/usr/bin/env python3
"""Run plays through `hardknocks console --json` and check what each person saw.

    python run.py [--program 'path/to/hardknocks'] PLAY...

README.md beside this file describes the format.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

CHECK = re.compile(r"\?(?P<negated>!?)(?P<who>|dice|GM|Ana|Ben|Cy|Dee) (?P<pattern>.+)")
REFUSAL = "⚠"
CRASH = "went wrong"


@dataclass
class Step:
    """One console line, who typed it, and the checks written under it."""

    number: int
    line: str
    actor: str
    checks: list[re.Match[str]] = field(default_factory=list)


def parse(play: str) -> list[Step]:
    steps: list[Step] = []
    actor = "GM"
    for number, line in enumerate(map(str.strip, play.splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        if line.startswith("?"):
            check = CHECK.fullmatch(line)
            if check is None or not steps:
                raise ValueError(f"line {number}: not a check: {line}")
            steps[-1].checks.append(check)
            continue
        if line.startswith(":as "):
            actor = line.removeprefix(":as ")
        steps.append(Step(number, line, actor))
    return steps


def seen_by(who: str, answer: dict[str, Any]) -> str:
    """Everything `who` can read in an answer, without Markdown."""
    parts: list[str] = []
    for message in answer["messages"]:
        if message["to"] in ("all", who):
            parts += [message["text"], *message["files"]]
            parts += [f"[{label}]" for label in message["buttons"]]
            parts += [f"(pings {name})" for name in message["pings"]]
    text = re.sub(r"[*`\\]|__", "", "\n".join(parts)).replace("−", "-")
    return re.sub(r"[^\S\n]+", " ", text).strip()


def faults(step: Step, answer: dict[str, Any]) -> list[str]:
    shown = seen_by(step.actor, answer)
    found = []
    if step.line.startswith(("/", ":press")) and not answer["messages"]:
        found.append("no answer")
    if any(REFUSAL in m["text"] and m["to"] == "all" for m in answer["messages"]):
        found.append("a public refusal")
    if CRASH in shown.lower():
        found.append("an internal error")
    if REFUSAL in shown and not any(REFUSAL in check["pattern"] for check in step.checks):
        found.append("an unexpected refusal")
    for check in step.checks:
        who = check["who"] or step.actor
        text = str(len(answer["rolled"])) if who == "dice" else seen_by(who, answer)
        pattern = f"^{check['pattern']}$" if who == "dice" else check["pattern"]
        if bool(re.search(pattern, text, re.IGNORECASE)) == bool(check["negated"]):
            found.append(check[0])
    return [f"line {step.number}: {step.line[:80]} | {fault} | saw: {shown[:240]!r}" for fault in found]


def converse(program: list[str], lines: list[str], folder: Path) -> list[dict[str, Any]]:
    """The console's answer to each line, on a new database."""
    done = subprocess.run(
        [*program, "console", "--json"],
        input="".join(f"{line}\n" for line in lines),
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )
    answers = [json.loads(line) for line in done.stdout.split("\n") if line]
    if len(answers) != len(lines):
        raise RuntimeError(f"{len(answers)} answers to {len(lines)} lines: {done.stderr[-300:]}")
    return answers


def run(program: list[str], play: str, folder: Path) -> list[str]:
    steps = parse(play)
    try:
        answers = converse(program, [step.line for step in steps], folder)
    except (OSError, RuntimeError, ValueError, subprocess.TimeoutExpired) as error:
        return [f"the console failed: {error}"]
    return [fault for step, answer in zip(steps, answers, strict=True) for fault in faults(step, answer)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--program", default="hardknocks", type=shlex.split)
    parser.add_argument("plays", nargs="+", type=Path)
    arguments = parser.parse_args()
    program = [str(Path(word).absolute()) if os.sep in word else word for word in arguments.program]
    failed = 0
    for path in arguments.plays:
        found = run(program, path.read_text(encoding="utf-8"), path.parent)
        failed += bool(found)
        for fault in found:
            print(f"{path.name}: {fault}")
    print(f"{len(arguments.plays) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
