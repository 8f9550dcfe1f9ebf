"""Wins, from their queue to a Google spreadsheet. Needs the Google layer, which only one function has."""
