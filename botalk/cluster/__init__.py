"""Work on a Ray cluster. Ray is optional, so only the modules in here import it."""

LOCAL = "local"


class ClusterError(Exception):
    """The cluster cannot be used, or has lost work that cannot be done again. The message says which."""
