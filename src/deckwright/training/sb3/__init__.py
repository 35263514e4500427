"""Our network as a policy for MaskablePPO, and `train --learner sb3`, which uses it."""
