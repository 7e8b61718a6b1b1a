"""Drafting a dictionary, in stages.

``answers`` reads what the user knows, and ``supervision`` finds it in the two ``languages``. Each kind of ``evidence``
is fitted on the seeds and proposes ``candidates``, which the ``ranker`` orders and gives probabilities. The ``drafter``
runs these stages, ``evaluation`` scores them, and ``headwords`` groups the ``entries``.
"""
