"""Stock MaskablePPO on our network, for `train --learner sb3`. Only this folder needs torch."""
