"""How the server is doing: health checks for machines, and a status page for people."""
