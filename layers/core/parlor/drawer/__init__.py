"""The drawer: a board's own page, at the side of a Topia world."""
