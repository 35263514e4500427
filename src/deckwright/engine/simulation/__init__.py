"""Playing many games at once: for environments, matches, solvers and audits."""
