"""The routes of a drawer's Admin tab."""

from parlor.drawer.admin_routes import handler

__all__ = ["handler"]
