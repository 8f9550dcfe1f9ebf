"""Games on a Topia canvas. A door, such as `webhook`, takes a request through four steps:

1. `visit`: Topia proves the caller, and shows the scene. `adoption` takes over a board that stands there.
2. `service.save`: `policy` decides, and one commit stores the board with its `effects`.
3. `service.draw`: whoever holds the `lease` runs the passes of `render/`, and sends the `outbox` beside them.
4. The door answers, in its own way.
"""
