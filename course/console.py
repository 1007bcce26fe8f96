"""What the instructor reads in the terminal."""


def say(*lines: str) -> None:
    """Names and messages come from students, and must not steer the terminal."""
    for line in lines:
        print("".join(c if c.isprintable() else " " for c in line))
