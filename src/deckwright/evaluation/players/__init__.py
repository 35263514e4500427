"""What one player does, and how far that is from the best play."""
