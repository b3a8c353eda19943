"""The game: a person against the machines, then against the policies."""
