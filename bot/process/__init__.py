"""The bot as a process: its start and stop, its log, and its line to Discord."""
