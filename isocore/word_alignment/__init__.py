"""Which word of a passage translates which: ``bitext`` reads the text, and ``aligner`` links its words."""
