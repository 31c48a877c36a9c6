"""The real bot on simulated Discord. Everything here needs the `demo` extra."""
