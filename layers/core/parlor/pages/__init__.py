"""All that a person sees in the browser. Pages come from the registry alone: none reads the table."""
