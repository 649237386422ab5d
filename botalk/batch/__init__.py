"""Many independent tasks, such as matches: doing them on all cores or on Ray, and keeping their results."""
