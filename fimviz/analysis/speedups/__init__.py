"""Partition, sampling and the randomised approximation: algorithms that put another miner to work."""
