"""From measurements to verdicts. docs/audit.md says what each finding means."""
