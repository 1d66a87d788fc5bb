"""Describes an input as a statement does, and reads, writes, makes and shrinks such inputs."""
