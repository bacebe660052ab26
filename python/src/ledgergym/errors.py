class LedgergymError(RuntimeError):
    """There is no verdict: the server failed, refused or could not be reached. Never to be read as a reward of 0."""
