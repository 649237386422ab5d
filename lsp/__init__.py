"""The Botalk language server."""
