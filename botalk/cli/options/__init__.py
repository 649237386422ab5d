"""The arguments and options that verbs share, with what each sets up."""
