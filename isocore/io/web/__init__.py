"""Downloads: reading one as it arrives, and what each publisher has."""
