#!/usr/bin/env python3
"""Run the steps of each kind of plan on a real control plane, and see that the goal comes about.

Each seed makes one cluster for each kind. ../plan.bats starts the control plane, and puts ../fit on the
path for its client of the API server. A plan that fails is saved, with a snapshot from before its steps.
"""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from random import Random

from api import Server
from scene import Scene
from trial import GOALS, Trial


def faults_of(trial: Trial, tally: Counter) -> list[str]:
    try:
        trial.scene.open()
        trial.ask()
        if not trial.plan["feasible"]:
            return ["a plan that is not feasible has steps"] if trial.plan["steps"] else []
        if trial.plan["moves"]:
            tally.update({feature: int(is_there) for feature, is_there in trial.features().items()})
        return list(trial.carry_out())
    except (RuntimeError, TimeoutError) as error:
        return [str(error)]
    finally:
        trial.scene.close()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lab", type=Path, help="the folder of tests/tools/control-plane")
    parser.add_argument("audit", type=Path, help="the API server's audit log")
    parser.add_argument("saved", type=Path, help="the folder for plans that fail")
    parser.add_argument("scheme", choices=("whole", "dra"))
    parser.add_argument("seeds", type=int, nargs="+")
    options = parser.parse_args()

    server, tally, has_failed = Server(options.lab / "kubeconfig"), Counter(), False
    for seed, goal in ((seed, goal) for seed in options.seeds for goal in GOALS):
        name = f"{options.scheme}-{goal}-{seed}"
        trial = Trial(Scene(server, options.lab, options.scheme, name, Random(f"{goal} {seed}")), goal, options.audit)
        faults = faults_of(trial, tally)
        moves = [f"{move['name']} to {move['to']}" for move in trial.plan.get("moves", [])]
        headline = f"{name}: {trial.arguments}, feasible: {trial.plan.get('feasible')}, {moves}"
        print(headline, *faults, sep="\n  ", flush=True)
        if faults:
            has_failed = True
            options.saved.mkdir(parents=True, exist_ok=True)
            (options.saved / f"{name}.json").write_text(trial.snapshot)
            (options.saved / f"{name}.plan.json").write_text(json.dumps(trial.plan, indent=2))

    print(*(f"{count:4} plans with moves: {feature}" for feature, count in tally.items()), sep="\n")
    return 1 if has_failed or not tally or not all(tally.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
