"""Running every legal maze of a size, in pure shards that can run anywhere."""
