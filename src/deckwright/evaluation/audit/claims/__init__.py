"""What a designer believes: reading a claim, and measuring and judging it."""
