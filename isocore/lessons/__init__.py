"""Guided walks through the two papers, and a sandbox. They use only shipped data, and no compiled code."""

from isocore.lessons import hartmann, vulic

LESSONS = {"Is it the data?": vulic.LESSON, "Is it the search?": hartmann.LESSON}
