"""The experiments of Vulić et al. (2020): corpus size, training duration, preprocessing and topic."""
