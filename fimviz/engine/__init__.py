"""The miner for real data: Numba kernels and their thin drivers."""
