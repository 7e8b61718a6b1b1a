"""A library call run as a detached process, which outlives the page that started it."""

from isocore.jobs.job import Job, Status, delete_entry, jobs_in

__all__ = ["Job", "Status", "delete_entry", "jobs_in"]
