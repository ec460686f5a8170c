"""Trains the network of the reader `model`. `train_reader.py` runs the steps."""
