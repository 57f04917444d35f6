"""One seed: asks the product what will happen, lets it happen, and compares."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from api import KINDS, Refused, Server, key_of, name_of
from cluster import Cluster, is_leaving
from dice import Dice
from nodes import WHOLE
from product import Product
from scheduler import Outcome, Scheduler, door
from workloads import OPT_OUT, Generator, Workload

TRIALS = 14
NOT_ADMITTED = (403, 422)
# Pods that share a claim and ask for nothing else fit in dozens. So many are not tried.
MOST_REPLICAS = 12


@dataclass
class Question:
    """With the revision of the cluster at which it was asked."""

    arguments: list[str]
    manifest: str
    revision: str
    answer: dict


def harm_of(victim: dict, pod: dict) -> str | None:
    owners = victim["metadata"].get("ownerReferences")
    harms = {
        "has a higher priority": victim["spec"]["priority"] > pod["spec"]["priority"],
        "has no controller": not owners,
        "is of the same job": owners == pod["metadata"].get("ownerReferences"),
        "has opted out": OPT_OUT.items() <= victim["metadata"].get("annotations", {}).items(),
    }
    return next((harm for harm, holds in harms.items() if holds), None)


class Trials:
    def __init__(self, server: Server, lab: Path, seed: int, rules: list[str], saved: Path) -> None:
        self.server, self.seed, self.saved = server, seed, saved
        self.dice = Dice(seed, rules)
        self.generator = Generator(self.dice, seed)
        self.cluster = Cluster(server)
        self.scheduler = Scheduler(server, lab, self.dice.choice)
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

    def launch(self, workload: Workload) -> dict | Refused:
        try:
            return self.cluster.launch(workload)
        except Refused as refusal:
            if refusal.status not in NOT_ADMITTED:
                raise
            return refusal

    def attempt(self, pod: dict, target: str | None = None) -> Outcome:
        self.scheduler.others.clear()
        outcome = self.scheduler.attempt(pod, target)
        for placed in self.scheduler.others + [outcome.pod] * bool(outcome.feasible):
            self.cluster.run(placed)
        self.cluster.settle()
        return outcome

    def sweep(self) -> None:
        """Ends the pods that wait or terminate."""
        self.cluster.remove([pod for pod in self.cluster.pods() if is_leaving(pod) or "nodeName" not in pod["spec"]])

    def prepared(self, workload: Workload) -> Workload:
        """One object at a time, since a claim that is seen before its volume is bound only a second later."""
        for item in workload.prerequisites:
            self.cluster.add([item])
            self.cluster.settle()
        return workload

    def populate(self) -> None:
        dice = self.dice
        if dice.uses("extended") and any(WHOLE in node["status"]["allocatable"] for node in self.server.items("Node")):
            self.attempt(self.server.create(self.generator.witness()))
        for has_gpu in [False] * dice.randint(1, 3) + [True] * dice.randint(2, 5):
            workload = self.prepared(self.generator.workload(has_gpu, is_plain=has_gpu or dice.chance(0.5)))
            for _ in range(dice.one(1, 1, 2)):
                pod = self.launch(workload)
                if isinstance(pod, Refused) or not (outcome := self.attempt(pod)).feasible:
                    self.sweep()
                    break
                if dice.uses("resize", 0.4) and not self.server.items("ResourceQuota", workload.namespace):
                    self.cluster.report_resize(outcome.pod, dice.one("50m", "4", "6"), is_infeasible=dice.chance(0.3))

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
        is_foretold = question.answer.get("willPreempt") or question.answer["cause"] == "preempting"
        if is_foretold and not outcome.nominated:
            self.save(question, "wrong preemption", f"none happens: {outcome.feasible or outcome.message}")
        elif outcome.nominated and not is_foretold and question.answer["verdict"] != "unknown":
            self.save(question, "wrong preemption", f"it is not foretold, and happens on {outcome.nominated}")
        elif is_foretold:
            self.tally["preemptions foretold"] += 1

    def follow_preemption(self, question: Question, pod: dict) -> None:
        if question.answer["cause"] != "preempting" and question.answer["verdict"] != "unknown":
            self.save(question, "wrong preemption", f"it is under way, and the cause is {question.answer['cause']}")
        self.cluster.remove(list(filter(is_leaving, self.cluster.pods())))
        outcome = self.attempt(pod)
        if question.answer["cause"] == "preempting" and not outcome.feasible and not self.scheduler.others:
            self.save(question, "wrong preemption", f"the victims are gone, and the pod waits: {outcome.message}")

    def fault_of_advice(self, leaving: list[dict], pod: dict) -> str | None:
        """Carries it out."""
        pods = {key_of(other): other for other in self.cluster.pods()}
        victims = [pods[f"{entry['namespace']}/{entry['name']}"] for entry in leaving]
        for victim in victims:
            if is_leaving(victim):
                continue
            if harm := harm_of(victim, pod):
                return f"{key_of(victim)} {harm}"
            try:
                self.cluster.evict(victim)
            except Refused as refusal:
                return str(refusal)
        self.cluster.remove(victims)
        if not (outcome := self.attempt(pod, leaving[0]["node"])).feasible:
            return f"the pod still waits: {outcome.message}"

        for entry in (entry for entry in leaving if entry["fitsElsewhere"]):
            replacement = self.launch(self.cluster.workload_of[entry["name"]])
            if isinstance(replacement, Refused):
                return f"{entry['name']} is not replaced: {replacement}"
            outcome = self.attempt(replacement, entry["newNode"])
            if entry["newNode"] not in outcome.feasible:
                return f"{entry['name']} cannot move to {entry['newNode']}: {outcome.feasible or outcome.message}"
            self.tally["pods moved"] += 1
        return None

    def try_why(self, workload: Workload, may_linger: bool) -> None:
        """A pod that lingers waits on, or keeps its nomination, while one more is tried."""
        if isinstance(pod := self.launch(workload), Refused):
            return
        question = self.ask(["why", key_of(pod)])
        outcome = self.attempt(pod)
        self.compare_nodes(question, outcome)
        self.compare_preemption(question, outcome)
        if outcome.feasible:
            return
        if may_linger and self.dice.chance(0.6 if outcome.nominated else 0.2):
            self.tally["pods nominated ahead" if outcome.nominated else "pods waiting ahead"] += 1
            rival = self.generator.rival(workload) if self.dice.chance(0.5) else self.generator.workload()
            self.try_why(self.prepared(rival), may_linger=False)
        elif outcome.nominated:
            self.follow_preemption(self.ask(["why", key_of(pod)]), pod)
        elif question.answer["makeRoom"]:
            self.tally["advice carried out"] += 1
            if fault := self.fault_of_advice(question.answer["makeRoom"], pod):
                self.save(question, "wrong advice", fault)

    def try_fit(self, workload: Workload) -> None:
        question = self.ask(["fit", "-f", "-"], json.dumps(workload.manifest()))
        answer, placed, end = question.answer, [], ""
        count = answer["count"] or 0
        is_unknown = answer["count"] is None or answer["nodesWithUnknownCount"] > 0
        while not end and len(placed) <= min(count, MOST_REPLICAS):
            if isinstance(pod := self.launch(workload), Refused):
                end = str(pod)
            else:
                outcome = self.attempt(pod)
                end = outcome.message
                placed += [outcome.pod] * bool(outcome.feasible)

        self.tally["fits compared"] += 1
        self.tally["fits that are a least count"] += bool(answer.get("countIsLeast"))
        self.tally["replicas placed"] += len(placed)
        real = f"fit counts {answer['count']}, and replicas go to {[pod['spec']['nodeName'] for pod in placed]}"
        if end and len(placed) < count:
            self.save(question, "wrong count", f"{real}; then: {end}")
        elif is_unknown:
            self.save(question, "unknown count", real)
        elif len(placed) > count and not answer.get("countIsLeast"):
            self.save(question, "wrong count", real)
        self.cluster.remove(placed[self.dice.one(0, 0, 1):])

    def thin_out(self) -> None:
        """Some pods end, which leaves gaps on several nodes. One in a while is slow to."""
        dice = self.dice
        pods = [pod for pod in self.cluster.pods() if name_of(pod) in self.cluster.workload_of]
        ending = dice.sample(pods, min(len(pods), dice.randint(1, 3)))
        if ending and dice.chance(0.3):
            self.cluster.terminate(ending.pop())
        self.cluster.remove(ending)

    def run(self) -> None:
        dice = self.dice
        try:
            self.cluster.add([door(), *self.generator.cluster()])
            self.scheduler.start()
            self.cluster.settle()
            self.scheduler.hold()
            self.populate()
            workload = None
            for _ in range(TRIALS):
                if dice.chance(0.25):
                    self.try_fit(self.prepared(self.generator.workload()))
                else:
                    if not workload or dice.chance(0.75):
                        workload = self.prepared(self.generator.workload())
                    self.try_why(workload, may_linger=True)
                self.sweep()
                if dice.chance(0.25):
                    self.thin_out()
        finally:
            self.scheduler.close()
            self.cluster.clear()
