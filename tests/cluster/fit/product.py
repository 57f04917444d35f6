"""Asks the product, of the live cluster and of its snapshot."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

ANSWERED = (0, 3, 4)
# The summary is left out, as it can tell an age.
COMPARED = {
    "why": ("verdict", "cause", "nodes", "makeRoom", "makeRoomNeedsCordon", "willPreempt", "notChecked"),
    "fit": ("count", "mayBeMore", "nodesWithUnknownCount", "nodes", "notChecked"),
}


@dataclass
class Answer:
    live: dict
    differences: dict  # what the snapshot answers otherwise


class Product:
    def __init__(self, lab: Path) -> None:
        self.cluster = ["--kubeconfig", str(lab / "kubeconfig"), "--consistent"]
        self.snapshot = lab / "snapshot.json"

    def run(self, arguments: list[str], text: str = "") -> str:
        argv = ["kubectl-inspect-gpushare", *arguments, "-o", "json"]
        done = subprocess.run(argv, input=text, capture_output=True, text=True, check=False)
        if done.returncode not in ANSWERED:
            raise RuntimeError(f"{' '.join(argv)} exits with {done.returncode}: {done.stderr}")
        return done.stdout

    def ask(self, arguments: list[str], text: str = "") -> Answer:
        self.snapshot.write_text(self.run(["snapshot", *self.cluster]))
        sources = (self.cluster, ["--from", str(self.snapshot)])
        documents = [json.loads(self.run(arguments + source, text)) for source in sources]
        live, saved = (document["pods"][0] if arguments[0] == "why" else document for document in documents)
        return Answer(live, {key: saved.get(key) for key in COMPARED[arguments[0]] if saved.get(key) != live.get(key)})
