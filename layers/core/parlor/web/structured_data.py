"""A game's page as search engines read it: schema.org, in JSON-LD."""

from parlor.games import JsonObject
from parlor.games.registry import AnyGame


def describe(game: AnyGame, url: str, image: str) -> JsonObject:
    graph: list[JsonObject] = [
        {
            "@type": "VideoGame",
            "name": game.name,
            "description": game.seo.description,
            "genre": game.category,
            "url": url,
            "image": image,
            "gamePlatform": "Web browser",
            "numberOfPlayers": {"@type": "QuantitativeValue", "minValue": 2 - game.has_bot, "maxValue": 2},
            "isAccessibleForFree": True,
        }
    ]
    if game.seo.faq:
        questions = [
            {"@type": "Question", "name": question, "acceptedAnswer": {"@type": "Answer", "text": answer}}
            for question, answer in game.seo.faq
        ]
        graph.append({"@type": "FAQPage", "mainEntity": questions})
    return {"@context": "https://schema.org", "@graph": graph}
