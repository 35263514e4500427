"""Studies of changes to the rules: many trials, which can run anywhere and be resumed."""
