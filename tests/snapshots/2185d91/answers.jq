# One line for each figure that is compared. The files *.answers are what 2185d91 itself gave.
(.nodes[]? | select(.scheme) | [.context, .name, .scheme, .totalMiB, .allocatedMiB, .freeMiB, .usedMiB, .allocatedSlots,
                                [.gpus[].pods[].name]]),
(.waiting[]? | [.context, .name]),
(.groups[]? | [.name, .min, .target, .max, .nodeNames]),
{kind, complete}
