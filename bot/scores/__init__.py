"""Results, and the figures made from them. Nothing here knows of Discord or SQL."""
