#!/usr/bin/env python3
"""Compare `why` and `fit -f` with the real API server and kube-scheduler, on random clusters.

Each seed makes a cluster, fills it, and tries some pods and manifests on it. ../fit.bats starts the
control plane that this needs. Whatever is wrong or unknown is printed with its seed, and with a
command that asks the same of a saved file.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from api import Server
from dice import RULES
from trials import Trials

WRONG = ("wrong yes", "wrong no", "wrong count", "wrong advice", "wrong preemption", "wrong snapshot")
MOST_UNKNOWN = 0.02


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lab", type=Path, help="the folder of tests/tools/control-plane")
    parser.add_argument("saved", type=Path, help="the folder for the saved clusters")
    parser.add_argument("seeds", type=int, nargs="+")
    parser.add_argument("--without", choices=RULES, action="append", default=[], help="leave a rule out")
    options = parser.parse_args()

    server = Server(options.lab / "kubeconfig")
    rules = [rule for rule in RULES if rule not in options.without]
    tally = Counter(dict.fromkeys(("pods", "unknown", *WRONG), 0))
    for seed in options.seeds:
        trials = Trials(server, options.lab, seed, rules, options.saved)
        try:
            trials.run()
        except (RuntimeError, TimeoutError) as error:
            print(f"seed {seed}, not finished: {error}", flush=True)
            tally["seeds not finished"] += 1
        tally.update(trials.tally)

    for what, count in sorted(tally.items()):
        print(f"{count:6} {what}")
    is_wrong = any(tally[what] for what in (*WRONG, "seeds not finished"))
    asked, unknown = tally["pods"] + tally["fits compared"], tally["unknown"] + tally["unknown count"]
    return 1 if is_wrong or unknown >= MOST_UNKNOWN * asked else 0


if __name__ == "__main__":
    sys.exit(main())
