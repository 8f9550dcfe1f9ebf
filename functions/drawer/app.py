"""A board's drawer: its page, its files and its routes."""

from parlor.drawer.routes import handler

__all__ = ["handler"]
