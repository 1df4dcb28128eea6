"""Opening version 1 projects. They stored no clusters, so these are computed again as release 0.1.0 computed them."""
