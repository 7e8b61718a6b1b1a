"""Where two spaces agree: topics -> each word's agreement -> regions -> a map of the words, and its motion."""
