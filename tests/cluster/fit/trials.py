"""One seed: asks the product what will happen, lets it happen, and compares."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from advice import WrongAdvice, carry_out
from api import KINDS, Refused, Server, key_of
from cluster import is_leaving
from dice import LARGE, USUAL, Dice
from product import Product
from scheduler import Outcome
from stage import Stage
from workloads import Generator, Workload

WORKLOADS = 14
# Pods that share a claim and ask for nothing else fit in dozens. So many are not tried.
MOST_REPLICAS = 12


@dataclass
class Question:
    """With the revision of the cluster at which it was asked."""

    arguments: list[str]
    manifest: str
    revision: str
    answer: dict


class Trials:
    def __init__(self, server: Server, lab: Path, seed: int, rules: list[str], saved: Path) -> None:
        self.server, self.seed, self.saved = server, seed, saved
        self.dice = Dice(seed, rules)
        self.generator = Generator(self.dice, seed)
        self.stage = Stage(server, lab, self.dice, self.generator)
        self.product = Product(lab)
        self.tally: Counter = Counter()

    def save(self, question: Question, what: str, detail: str) -> None:
        """As a file for --from, in the form of a case."""
        self.tally[what] += 1
        items = [item for kind in KINDS for item in self.server.items(kind, revision=question.revision)]
        for item in items:
            item["metadata"].pop("managedFields", None)
        self.saved.mkdir(parents=True, exist_ok=True)
        path = self.saved / f"seed-{self.seed}-{question.revision}.json"
        case = {"apiVersion": "v1", "kind": "List", "about": f"{what}: {detail}", "items": items}
        path.write_text(json.dumps(case, indent=1))
        command = " ".join(question.arguments)
        if question.manifest:
            manifest = path.with_suffix(".manifest.json")
            manifest.write_text(question.manifest)
            command = f"fit -f {manifest}"
        print(f"seed {self.seed}, {what}: {detail}\n  kubectl inspect gpushare {command} --from {path}", flush=True)

    def ask(self, arguments: list[str], manifest: str = "") -> Question:
        answer = self.product.ask(arguments, manifest)
        question = Question(arguments, manifest, self.server.revision(), answer.live)
        self.tally["snapshots compared"] += 1
        if answer.differences:
            self.save(question, "wrong snapshot", f"it gives {answer.differences}")
        return question

    def compare_nodes(self, question: Question, outcome: Outcome) -> None:
        answer = question.answer
        told = {node["name"]: node["fits"] for node in answer["nodes"]}
        real = f"the scheduler finds {outcome.feasible or outcome.message}"
        self.tally["pods"] += 1
        self.tally["pods placed"] += bool(outcome.feasible)
        self.tally["nodes compared"] += sum(fits is not None for fits in told.values())
        says_yes = [name for name, fits in told.items() if fits and name not in outcome.feasible]
        says_no = [name for name in outcome.feasible if told.get(name, False) is False]
        if says_yes or (answer["verdict"] == "fits" and not outcome.feasible):
            self.save(question, "wrong yes", f"{answer['verdict']}, with room on {says_yes}; {real}")
        elif says_no or (answer["verdict"] not in ("fits", "unknown") and outcome.feasible):
            self.save(question, "wrong no", f"{answer['verdict']}, with no room on {says_no}; {real}")
        elif answer["verdict"] == "unknown":
            self.save(question, "unknown", f"{answer['summary']} And {real}")

    def compare_preemption(self, question: Question, outcome: Outcome) -> None:
        foretold = question.answer["willPreempt"]
        if foretold and not outcome.nominated:
            self.save(question, "wrong preemption", f"none happens: {outcome.feasible or outcome.message}")
        elif foretold is False and outcome.nominated:
            self.save(question, "wrong preemption", f"it is denied, and happens on {outcome.nominated}")
        elif outcome.nominated:
            self.tally["preemptions foretold" if foretold else "preemptions left open"] += 1

    def follow_preemption(self, question: Question, pod: dict) -> None:
        if question.answer["verdict"] == "fits":  # its terminating victims no longer count for a spread
            self.compare_nodes(question, self.stage.attempt(pod))
            return
        is_told = question.answer["cause"] == "preempting"
        if not is_told and question.answer["verdict"] != "unknown":
            self.save(question, "wrong preemption", f"it is under way, and the cause is {question.answer['cause']}")
        self.stage.cluster.remove(list(filter(is_leaving, self.stage.cluster.pods())))
        outcome = self.stage.attempt(pod)
        if is_told and not outcome.feasible and not self.stage.scheduler.others:
            self.save(question, "wrong preemption", f"the victims are gone, and the pod waits: {outcome.message}")

    def try_why(self, workload: Workload, may_linger: bool) -> bool:
        """Returns whether the pod got a node at once."""
        if isinstance(pod := self.stage.launch(workload), Refused):
            return False
        question = self.ask(["why", key_of(pod)])
        outcome = self.stage.attempt(pod)
        self.compare_nodes(question, outcome)
        self.compare_preemption(question, outcome)
        if not outcome.feasible:
            self.follow_up(workload, question, outcome, may_linger)
        return bool(outcome.feasible)

    def follow_up(self, workload: Workload, question: Question, outcome: Outcome, may_linger: bool) -> None:
        """A pod that lingers waits on, or keeps its nomination, while one more is tried."""
        pod = outcome.pod
        if may_linger and self.dice.chance(0.5 if outcome.nominated else 0.2):
            self.tally["pods nominated ahead" if outcome.nominated else "pods waiting ahead"] += 1
            rival = self.generator.rival(workload) if self.dice.chance(0.5) else self.generator.workload()
            self.try_why(self.stage.prepared(rival), may_linger=False)
        elif outcome.nominated:
            self.follow_preemption(self.ask(["why", key_of(pod)]), pod)
        elif question.answer["makeRoom"]:
            self.tally["advice carried out"] += 1
            try:
                self.tally["pods moved"] += carry_out(self.stage, question.answer, pod)
            except WrongAdvice as fault:
                self.save(question, "wrong advice", str(fault))

    def try_fit(self, workload: Workload) -> None:
        question = self.ask(["fit", "-f", "-"], json.dumps(workload.manifest()))
        answer, placed, end = question.answer, [], ""
        count = answer["count"] or 0
        is_unknown = answer["count"] is None or answer["nodesWithUnknownCount"] > 0
        while not end and len(placed) <= min(count, MOST_REPLICAS):
            if isinstance(pod := self.stage.launch(workload), Refused):
                end = str(pod)
            else:
                outcome = self.stage.attempt(pod)
                end = outcome.message
                placed += [outcome.pod] * bool(outcome.feasible)

        self.tally["fits compared"] += 1
        self.tally["fits that are a least count"] += bool(answer["mayBeMore"])
        self.tally["replicas placed"] += len(placed)
        real = f"fit counts {answer['count']}, and replicas go to {[pod['spec']['nodeName'] for pod in placed]}"
        if end and len(placed) < count:
            self.save(question, "wrong count", f"{real}; then: {end}")
        elif is_unknown:
            self.save(question, "unknown count", real)
        elif len(placed) > count and not answer["mayBeMore"]:
            self.save(question, "wrong count", real)
        self.stage.cluster.remove(placed[self.dice.one(0, 0, 1):])

    def try_workload(self) -> None:
        """Most end again, or the cluster would soon be too full for any pod to move."""
        dice, stage = self.dice, self.stage
        if dice.chance(0.25):
            self.try_fit(stage.prepared(self.generator.workload()))
            return
        sort = dice.one(USUAL, USUAL, LARGE)
        workload = stage.prepared(self.generator.workload(sort))
        for _ in range(dice.one(1, 1, 1, 2, 3)):
            if not self.try_why(workload, may_linger=True):
                break
        if dice.chance(0.85 if sort == LARGE else 0.5):
            stage.end(workload)

    def run(self) -> None:
        stage = self.stage
        try:
            stage.open()
            for _ in range(WORKLOADS):
                with stage.disturbed():
                    self.try_workload()
                    stage.sweep()
                if self.dice.chance(0.1):
                    stage.thin_out()
        finally:
            stage.close()
