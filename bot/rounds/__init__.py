"""What may happen in a hosted round. Nothing here knows of Discord or SQL."""
