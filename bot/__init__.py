"""The running program: command line, table service, delivery, screens and pictures."""
