"""All rows against all rows: nearest neighbours and CSLS, in bounded memory."""
