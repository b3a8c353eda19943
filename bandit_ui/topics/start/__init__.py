"""What a bandit is, and where to begin."""
