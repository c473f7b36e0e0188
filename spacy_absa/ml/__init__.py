"""Torch modules, which know tensors only, and the Thinc architectures that wrap them."""
