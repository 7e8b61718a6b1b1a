"""Figures that Hartmann et al. print in Table 1 and section 2.3, to be shown beside ours."""

_ALGORITHMS = ("Hyperwords-SGNS", "Hyperwords-SVD", "CBOW", "GloVe", "fastText")
HARTMANN_SAME_ALGORITHM = dict(zip(_ALGORITHMS, (0.997, 0.992, 0.997, 0.997, 0.997), strict=True))
HARTMANN_DIFFERENT_ALGORITHMS = 0.0
HARTMANN_SUPERVISED_TO_FASTTEXT = dict(zip(_ALGORITHMS[:-1], (0.994, 0.994, 0.999, 0.997), strict=True))
HARTMANN_INNER_PRODUCTS = dict(zip(_ALGORITHMS, (0.0002, 0.0032, 4.2985, 0.0002, 0.2988), strict=True))
