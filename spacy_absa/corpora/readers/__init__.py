"""One reader for each format. Each takes a Source and yields Records."""
