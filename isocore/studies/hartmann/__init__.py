"""The experiments of Hartmann et al. (2018): one language, trained by different algorithms."""
