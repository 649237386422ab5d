"""The report: a recording of a match or a run, written as one HTML page."""
