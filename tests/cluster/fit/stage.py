"""A seed's cluster with its scheduler, and the steps by which pods come and go."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from api import Refused, Server, name_of
from cluster import Cluster, is_leaving
from devices import broken_update
from dice import PLAIN, USUAL, Dice
from nodes import WHOLE
from scheduler import Outcome, Scheduler, door
from workloads import Generator, Workload

NOT_ADMITTED = (403, 422)


class Stage:
    def __init__(self, server: Server, lab: Path, dice: Dice, generator: Generator) -> None:
        self.server, self.dice, self.generator = server, dice, generator
        self.cluster = Cluster(server)
        self.scheduler = Scheduler(server, lab, dice.choice)

    def open(self) -> None:
        self.cluster.add([door(), *self.generator.cluster()])
        self.scheduler.start()
        self.cluster.settle()
        self.scheduler.hold()
        self.populate()

    def close(self) -> None:
        self.scheduler.close()
        self.cluster.clear()

    def launch(self, workload: Workload) -> dict | Refused:
        try:
            return self.cluster.launch(workload)
        except Refused as refusal:
            if refusal.status not in NOT_ADMITTED:
                raise
            return refusal

    def attempt(self, pod: dict, targets: Sequence[str] = ()) -> Outcome:
        self.scheduler.others.clear()
        outcome = self.scheduler.attempt(pod, targets)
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
        for has_gpu in [False] * dice.randint(1, 3) + [True] * len(self.generator.offered):
            workload = self.prepared(self.generator.workload(PLAIN if has_gpu else dice.one(PLAIN, USUAL), has_gpu))
            for _ in range(dice.one(1, 2)):
                pod = self.launch(workload)
                if isinstance(pod, Refused) or not (outcome := self.attempt(pod)).feasible:
                    self.sweep()
                    break
                if dice.uses("resize", 0.4) and not self.server.items("ResourceQuota", workload.namespace):
                    self.cluster.report_resize(outcome.pod, dice.one("50m", "4", "6"), is_infeasible=dice.chance(0.3))

    @contextmanager
    def disturbed(self) -> Iterator[None]:
        """Now and then a driver breaks a pool. It is mended soon, as that stops most pods with claims."""
        slices = [item for item in self.cluster.items("ResourceSlice") if name_of(item) == item["spec"]["nodeName"]]
        update = broken_update(self.dice, self.dice.choice(slices)) if slices and self.dice.uses("pools", 0.05) else []
        self.cluster.add(update)
        yield
        for item in update:
            self.server.delete(item)

    def end(self, workload: Workload) -> None:
        owners = self.cluster.workload_of
        self.cluster.remove([pod for pod in self.cluster.pods() if owners.get(name_of(pod)) is workload])

    def thin_out(self) -> None:
        """Some pods end, which leaves gaps on several nodes. One in a while is slow to."""
        dice = self.dice
        pods = [pod for pod in self.cluster.pods() if name_of(pod) in self.cluster.workload_of]
        ending = dice.sample(pods, min(len(pods), dice.randint(1, 3)))
        if ending and dice.chance(0.3):
            self.cluster.terminate(ending.pop())
        self.cluster.remove(ending)
