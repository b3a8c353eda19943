"""Single runs, and why a policy chose each arm."""
