"""Vectors from a pretrained encoder, as more columns of the fallback. PyTorch is imported late."""
