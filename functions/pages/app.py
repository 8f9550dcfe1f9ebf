"""Every page and static file of the web arcade."""

from parlor.web.site import handler

__all__ = ["handler"]
