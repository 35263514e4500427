"""Settings that a designer could change to mend a confirmed flaw."""
