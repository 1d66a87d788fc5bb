"""Makes legal inputs: at random, all in order, or smaller than a given one."""
