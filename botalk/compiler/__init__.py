"""From Botalk text to diagnostics and Python. Prints nothing."""
