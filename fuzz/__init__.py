"""Coverage-guided fuzzing of every parser and protocol loop. Run `python -m fuzz --help`."""
