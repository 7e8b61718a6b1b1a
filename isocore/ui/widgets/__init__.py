"""Controls and views that several pages use."""
