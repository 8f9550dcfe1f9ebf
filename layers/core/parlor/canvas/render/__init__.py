"""A `reconciler`: the desired `scene`, a `snapshot` of the actual one, their `diff`, and the `calls`."""
