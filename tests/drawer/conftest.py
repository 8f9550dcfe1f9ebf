from tests.canvas.conftest import board, dynamodb, lobby, log, place, profile, time, topia

__all__ = ["board", "dynamodb", "lobby", "log", "place", "profile", "time", "topia"]
