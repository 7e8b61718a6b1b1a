"""One function for each command: it composes the layers below."""
