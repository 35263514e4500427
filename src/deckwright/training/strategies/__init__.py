"""The search for strategies that a person could play. docs/audit.md has the method."""
