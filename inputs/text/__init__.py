"""The one parser and the one writer of inputs."""
