"""Export and delete what is kept of a member or a server, and keep it deleted."""
