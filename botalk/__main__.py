"""`python -m botalk` is the `botalk` command."""

from botalk.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
