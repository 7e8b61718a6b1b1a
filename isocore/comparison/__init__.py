"""Many spaces at once, all against all, and the table for a paper."""
