"""The bot as a process on someone's machine: settings, logs, signals and health."""


class SetupError(Exception):
    """Something that the host must put right. Trying again as it is will not help."""
