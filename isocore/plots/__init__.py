"""Plotly figures of isocore's results, for the app, notebooks and reports."""

from isocore.plots.changes import changed_words
from isocore.plots.comparison import comparison_curve, comparison_matrix
from isocore.plots.components import shared_topics
from isocore.plots.data import figure_data
from isocore.plots.diagnosis import matched_control, remedy_gains, seed_curve, verdict_scale
from isocore.plots.dictionary import draft_evidence, draft_precision
from isocore.plots.gan import discriminator_losses, game_trace
from isocore.plots.geometry import hubs, mean_direction, variance_explained
from isocore.plots.neighbourhoods import least_shared_words, neighbourhood_graphs, rsim_scatter
from isocore.plots.persistence import loop_barcodes, loop_diagram, merge_barcodes, merge_diagram
from isocore.plots.spectra import evs_build_up, laplacian_spectra, singular_values
from isocore.plots.studies.algorithms import algorithm_matrices, mean_direction_by_variant, scores_by_variant
from isocore.plots.studies.curves import held_out_loss, learning_curves, score_by_corpus_size
from isocore.plots.studies.topics import topic_gaps
from isocore.plots.studies.what_if import forecast, language_curves, option_gains, score_by_word_forms
from isocore.plots.translation import before_and_after, optimiser_trace, scores_by_frequency
from isocore.plots.word_maps import word_map

__all__ = [
    "algorithm_matrices",
    "before_and_after",
    "changed_words",
    "comparison_curve",
    "comparison_matrix",
    "discriminator_losses",
    "draft_evidence",
    "draft_precision",
    "evs_build_up",
    "figure_data",
    "forecast",
    "game_trace",
    "held_out_loss",
    "hubs",
    "language_curves",
    "laplacian_spectra",
    "learning_curves",
    "least_shared_words",
    "loop_barcodes",
    "loop_diagram",
    "matched_control",
    "mean_direction",
    "mean_direction_by_variant",
    "merge_barcodes",
    "merge_diagram",
    "neighbourhood_graphs",
    "optimiser_trace",
    "option_gains",
    "remedy_gains",
    "rsim_scatter",
    "score_by_corpus_size",
    "score_by_word_forms",
    "scores_by_frequency",
    "scores_by_variant",
    "seed_curve",
    "shared_topics",
    "singular_values",
    "topic_gaps",
    "variance_explained",
    "verdict_scale",
    "word_map",
]
