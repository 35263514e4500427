"""The stage that turns measurements into verdicts. It is pure, and plays no games."""
