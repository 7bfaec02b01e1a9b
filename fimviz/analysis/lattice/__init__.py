"""Why a set is frequent, closed or maximal, and which sets a lattice draws."""
