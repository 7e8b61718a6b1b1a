"""What every page has: the server, the sidebar's pair, jobs, figures and users' text."""
