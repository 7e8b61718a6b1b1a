"""The objects every other layer shares: spaces, lexicons, alignments and the similarity kernel."""
