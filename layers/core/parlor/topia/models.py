"""What Topia sends back. Few of its fields are proved, so None means that a reply did not say."""

from typing import Annotated, Any, NamedTuple

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic.alias_generators import to_camel


def _text(value: object) -> str | None:
    """JavaScript can cut an emoji in half, and writes a number where it means a name."""
    return str(value).encode(errors="replace").decode() if type(value) in (str, int) else None


# Anyone can put anything in a scene, and one odd asset must not make its listing unreadable.
MaybeText = Annotated[str | None, BeforeValidator(_text)]
Text = Annotated[str, BeforeValidator(lambda value: _text(value) or "")]


def _or_none(value: object, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


_OR_NONE = WrapValidator(_or_none)


class _Reply(BaseModel):
    # Built on first use, so that a cold start pays only for the replies that it reads.
    model_config = ConfigDict(
        frozen=True, alias_generator=to_camel, coerce_numbers_to_str=True, defer_build=True
    )


class Layers(NamedTuple):
    """The URLs of an image asset's two pictures. Either may be blank."""

    bottom: str
    top: str


class Lettering(NamedTuple):
    text: str
    size: int
    width: int
    color: str
    """Blank for Topia's own, which is black."""


class Link(NamedTuple):
    """A page that opens in the drawer, at the side of the world."""

    url: str
    title: str


class Position(_Reply):
    x: FiniteFloat
    y: FiniteFloat


class Asset(_Reply):
    id: str
    unique_name: Text = ""
    scene_drop_id: MaybeText = None
    interactive_public_key: MaybeText = None
    position: Annotated[Position | None, _OR_NONE] = None
    text: MaybeText = None
    text_color: MaybeText = None
    # Topia's own fake echoes what it was sent: `layer0` from a drop, and beside that `bottom` from an edit.
    bottom: MaybeText = Field(
        default=None, validation_alias=AliasChoices("bottomLayerURL", "bottom", "layer0")
    )
    top: MaybeText = Field(default=None, validation_alias=AliasChoices("topLayerURL", "top", "layer1"))
    data_object: Any = None


class Listing(_Reply):
    assets: list[Asset]


class Profile(_Reply):
    profile_id: Text = ""


class Visitor(_Reply):
    username: Text = ""
    display_name: Text = ""
    is_admin: Annotated[bool, BeforeValidator(lambda value: value is True)] = False
    profile: Annotated[Profile | None, _OR_NONE] = None
    profile_id: Text = ""

    @property
    def name(self) -> str:
        return self.username if self.username.strip() else self.display_name

    @property
    def permanent_id(self) -> str:
        """Blank for a guest."""
        return (self.profile and self.profile.profile_id) or self.profile_id


class CatalogueItem(_Reply):
    id: str
    name: Text = ""
    type: Text = ""
    status: Text = ""


class OwnedItem(_Reply):
    item_id: Text = Field("", validation_alias=AliasChoices("item_id", "id"))


class Webhook(_Reply):
    asset_id: MaybeText = None
    url: Text = ""
    type: MaybeText = None
    active: Annotated[bool | None, _OR_NONE] = None


class Created(_Reply):
    id: str
