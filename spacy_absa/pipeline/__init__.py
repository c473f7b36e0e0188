"""The two components, and what they share."""
