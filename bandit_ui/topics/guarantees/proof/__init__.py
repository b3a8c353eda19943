"""The proof of UCB(δ)'s regret bounds: a file for each step, each with a picture of the viewer's arms."""
