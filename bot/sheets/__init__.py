"""A server's scores as a spreadsheet: out as CSV, and in from that or from a group's own."""
