"""How far an average strays from its mean."""
