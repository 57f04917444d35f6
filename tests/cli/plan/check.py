#!/usr/bin/env python3
"""Hold `plan` to a model of its own, on random clusters.

Each seed gives a cluster and a question of each kind. The moves of each plan are replayed, and on a small cluster the
plan is compared with all that are possible. A fault is printed with a command that asks the same of a saved file.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import objects
from dice import Dice
from judge import faults
from model import SCHEMES, Cluster, Pod, Question
from rules import Rules
from search import TooLarge

GOALS = ("drain", "room", "compact")
NEEDED = [f"{goal}, {what}" for goal in GOALS for what in ("feasible", "several moves", "compared with all ways")]
NEEDED += ["drain, not feasible", "room, not feasible"]


def ask(argv: list[str], path: Path, items: list[dict]) -> dict:
    path.write_text(json.dumps({"kind": "List", "items": items}))
    done = subprocess.run(argv, capture_output=True, text=True, check=False)
    plan = json.loads(done.stdout or "{}")
    if done.returncode != {True: 0, False: 3}.get(plan.get("feasible")):
        sys.exit(f"{' '.join(argv)} exits with {done.returncode}: {done.stderr}")
    return plan


def timeless(plan: dict) -> dict:
    return plan | {key: [entry | {"runningSeconds": 0} for entry in plan[key]] for key in ("moves", "blocked")}


def first_fault(dice: Dice, cluster: Cluster, question: Question, stem: Path, tally: Counter) -> str | None:
    if question.form in ("pod", "job"):
        waiting = [Pod(f"new-{number}", question.wanted) for number in range(question.replicas)]
        cluster = replace(cluster, waiting=cluster.waiting + waiting)
    paths = saved, shuffled, manifest = [stem.with_suffix(end) for end in (".json", ".shuffled.json", ".manifest.json")]
    if question.form == "manifest":
        manifest.write_text(json.dumps(objects.manifest(cluster.scheme, question)))
    argv = ["kubectl-inspect-gpushare", "plan", question.goal, *objects.arguments(question, manifest), "-o", "json"]
    items = list(objects.items(cluster))
    plan = ask([*argv, "--from", str(saved)], saved, items)
    facts = {"feasible": plan["feasible"], "not feasible": not plan["feasible"], "cut short": plan["cutShort"],
             "several moves": plan["feasible"] and len(plan["moves"]) > 1, "one after another": plan["order"]}
    try:
        fault = next(faults(Rules(cluster, question), plan, dice.is_small), None)
        facts["compared with all ways"] = dice.is_small and not plan["cutShort"]
    except TooLarge:
        fault = None
    tally.update(f"{question.goal}, {what}" for what, holds in facts.items() if holds)
    # Asking again takes as long, so it is done only where the order of the items has something to decide.
    if plan["moves"]:
        again = ask([*argv, "--from", str(shuffled)], shuffled, dice.sample(items, len(items)))
        fault = fault or (None if timeless(again) == timeless(plan) else f"{shuffled} gives another plan")
    if fault:
        return f"{' '.join(argv)} --from {saved}\n  {fault}"
    for path in paths:
        path.unlink(missing_ok=True)
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saved", type=Path, help="the folder for the clusters with a fault")
    parser.add_argument("first_seed", type=int)
    parser.add_argument("last_seed", type=int)
    parser.add_argument("--scheme", choices=SCHEMES, action="append", help="only this one")
    options = parser.parse_args()
    options.saved.mkdir(parents=True, exist_ok=True)

    tally = Counter()
    for seed in range(options.first_seed, options.last_seed + 1):
        for scheme in options.scheme or SCHEMES:
            dice = Dice(scheme, seed)
            cluster = dice.cluster()
            for question in [dice.drain(cluster), dice.room(cluster), dice.compact(cluster)]:
                stem = options.saved / f"{scheme}-{seed}-{question.goal}"
                if fault := first_fault(dice, cluster, question, stem, tally):
                    tally["faults"] += 1
                    print(fault, flush=True)

    print(*(f"{count:6} {what}" for what, count in sorted(tally.items())), sep="\n")
    if lacking := [what for what in NEEDED if not tally[what]]:
        print(f"the seeds gave none of these: {lacking}")
    return 1 if tally["faults"] or lacking else 0


if __name__ == "__main__":
    sys.exit(main())
