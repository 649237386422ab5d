"""Tests written in Botalk: finding them, running them, and the tools of stdlib/testing.bt."""
