"""The compiled learner, for best responses and self-play. docs/training.md has the method."""
