"""The request bodies that Topia's SDK sends. A field that is missing, extra or mistyped is refused."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

Filled = Annotated[str, Field(min_length=1)]


def explain(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, each['loc'])) or 'body'}: {each['msg']}" for each in error.errors())


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", alias_generator=to_camel, allow_inf_nan=False)


class Point(Body):
    x: float
    y: float


class Drop(Body):
    asset_id: Filled
    position: Point
    asset_scale: Literal[1]
    is_interactive: Literal[True]
    interactive_public_key: Filled
    scene_drop_id: Filled
    unique_name: Filled
    y_order_adjust: float


class ImageDrop(Drop):
    special_type: Literal["webImage"]
    layer0: str
    layer1: str
    is_text_top_layer: Literal[False]


class Link(Body):
    click_type: Literal["link"]
    clickable_link: Filled
    clickable_link_title: str
    is_open_link_in_drawer: Literal[True]
    is_force_link_in_iframe: Literal[True]


class LinkDrop(ImageDrop, Link):
    pass


class TextDrop(Drop):
    special_type: Literal["text"]
    text: str
    text_size: float
    text_width: float
    is_text_top_layer: Literal[True]
    text_color: Filled | None = None


class Text(Body):
    style: dict[str, Any]
    text: str


class Layers(Body):
    bottom: str
    top: str


class Position(Point):
    y_order_adjust: float


class Edit(Body):
    layer0: str | None = None
    layer1: str | None = None
    position: Point | None = None
    y_order_adjust: float | None = None
    text: str | None = None
    text_color: Filled | None = None


class AnalyticsEntry(Body):
    analytic_name: Filled
    profile_id: str | None = None
    unique_key: str | None = None
    url_slug: Filled


class Data(Body):
    data_object: dict[str, Any]
    analytics: list[AnalyticsEntry]


class NewWebhook(Body):
    asset_id: Filled
    url: Filled
    type: Literal["assetClicked"]
    title: str
    description: str
    data_object: dict[str, Any]
    is_unique_only: Literal[False]
    should_set_click_type: Literal[True]
    active: Literal[True]
    entered_by: str
    url_slug: Filled


class NewParticle(Body):
    particle_id: Filled
    position: Point
    duration: float
    follow_player_id: int | None = None


class NewActivity(Body):
    type: Literal["GAME_WAITING", "GAME_ON"]
    asset_id: Filled


class NewToast(Body):
    group_id: str
    title: str
    text: str


class NewDrawer(Body):
    dropped_asset_id: Filled
    link: Filled
    should_open_in_drawer: Literal[True]
    title: str


class Grant(Body):
    item_id: Filled
    quantity: Annotated[int, Field(ge=1)]
