"""What an admin can do: report, clear, and forget a player. The Admin tab and the command share it."""
