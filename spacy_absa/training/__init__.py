"""Training on your own labels, and seeing where a model disagrees with them."""
