"""Works out a layout, and what to assume about its values, from sample inputs."""
