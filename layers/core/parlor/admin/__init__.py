"""What an admin can do: report, clear a board, and forget a player. The next click draws the change."""
