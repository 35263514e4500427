"""All English about findings and claims. The page and the terminal use the same sentences."""
