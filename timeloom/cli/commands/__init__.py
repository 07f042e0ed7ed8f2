"""One module a command. Imports go inside the functions, so that `--help` stays quick."""
