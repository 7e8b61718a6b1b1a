"""Files in and out: vectors, lexicons, corpora, maps and the shipped assets."""
