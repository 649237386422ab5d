"""The real 0 A.D., driven over its reinforcement-learning interface."""
