"""A seed's randomness, and the rules that its cluster uses."""

from random import Random

RULES = (
    "affinity", "spread", "ports", "volumes", "resize", "priority",
    "limits", "runtime", "quota", "extended",
    "dra", "constraints", "shared-claims", "other-devices", "device-taints", "pools", "cel",
)
SHARES = {"priority": 0.7, "dra": 0.4}  # of the clusters that use a rule, where that is not half

# Sorts of workload. A plain one asks for little and has few rules, so it fills a cluster and can be moved.
# A large one has few rules too, and often needs room made for it.
PLAIN, USUAL, LARGE = "plain", "usual", "large"


class Dice(Random):
    """With all rules at once few pods would fit anywhere, so each cluster leaves some out."""

    def __init__(self, seed: int, allowed: list[str]) -> None:
        super().__init__(seed)
        self.rules = {rule for rule in RULES if self.chance(SHARES.get(rule, 0.5)) and rule in allowed}

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def uses(self, rule: str, probability: float = 1) -> bool:
        return rule in self.rules and self.chance(probability)

    def one(self, *options):
        return self.choice(options)

    def some(self, probability: float, **fields: object) -> dict:
        """Each of the fields with that probability."""
        return {key: value for key, value in fields.items() if self.chance(probability)}
