"""What runs in the processes that hold a member's code."""
