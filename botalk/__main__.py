"""`python -m botalk` is the `botalk` command."""

import sys

if __name__ == "__main__":
    # `-m` puts the current folder first, where a compiled agent such as queue.py would hide a module.
    if not sys.flags.safe_path:
        del sys.path[0]
    from botalk.cli.main import main

    raise SystemExit(main())
