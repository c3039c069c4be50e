"""The parts of a GCS file that are read, in versions 2, 4 and 5. GCS leaves out what is zero or false."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from engine.text import MAX_NOTE

Number = Annotated[float, Field(ge=-1e9, le=1e9)]
# The newest files write a default's name as {"compare": "is", "qualifier": name}.
Qualifier = Annotated[str, BeforeValidator(lambda it: it.get("qualifier", "") if isinstance(it, dict) else it)]


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        return {key: it for key, it in data.items() if it not in (None, "")} if isinstance(data, dict) else data


class Calc(_Part):
    """What GCS worked out for a row, a weapon, a location or the whole sheet."""

    value: Number | str | None = Field(default=None, union_mode="left_to_right")
    level: Number | None = None
    current_level: Number | None = None
    damage: str = ""
    parry: str = ""
    block: str = ""
    extended_weight: str | None = None
    dr: Number | dict[str, Number] = 0
    thrust: str = ""
    swing: str = ""
    basic_lift: str = ""
    dodge: list[Number] = []


class Default(_Part):
    """What a technique or weapon falls back on."""

    type: str = ""
    name: Qualifier = ""
    specialization: Qualifier = ""
    modifier: Number = 0


class Attack(_Part):
    """One way to use a weapon."""

    id: str = ""
    type: str = ""
    usage: str = ""
    strength: str = ""
    accuracy: str = ""
    rate_of_fire: str = ""
    recoil: str = ""
    hide: bool = False
    defaults: list[Default] = []
    calc: Calc = Field(default_factory=Calc)

    @property
    def ranged(self) -> bool:
        return self.type == "ranged_weapon" if self.type else self.id.startswith("W")


class Row(_Part):
    """A trait, skill, technique, spell or piece of equipment, or a container of them."""

    id: str = ""
    type: str = ""
    name: str = Field(default="", validation_alias=AliasChoices("name", "description"))
    specialization: str = ""
    optional_specialization: str = ""
    tech_level: str = ""
    difficulty: str = ""
    points: Number = 0
    levels: Number | None = None
    cr: Number = 0
    limit: Number | None = None
    default: Default | None = None
    disabled: bool = False
    equipped: bool = False
    quantity: Number | None = None
    weight: str = ""
    replacements: dict[str, str] = {}
    weapons: list[Attack] = []
    children: list["Row"] = []
    calc: Calc = Field(default_factory=Calc)

    @property
    def container(self) -> bool:
        return self.type.endswith("_container") if self.type else self.id[:1].isupper()

    @property
    def technique(self) -> bool:
        return self.type in ("technique", "ritual_magic_spell") if self.type else self.id[:1] in ("q", "r")

    def filled(self, text: str) -> str:
        """Fill in the row's @placeholders@. Both are cut short, or a small file could swell without end."""
        return re.sub(r"@([^@]*)@", lambda match: self.replacements.get(match[1], match[0])[:MAX_NOTE], text[:MAX_NOTE])


def rows(tree: list[Row]) -> Iterator[Row]:
    """Walk the rows that are switched on, containers included."""
    for row in tree:
        if not row.disabled:
            yield row
            yield from rows(row.children)


class Attribute(_Part):
    """An attribute's value, or in the settings its name."""

    id: str = Field(default="", validation_alias=AliasChoices("attr_id", "id"))
    name: str = ""
    type: str = ""
    calc: Calc = Field(default_factory=Calc)


class Place(_Part):
    """A hit location."""

    id: str = ""
    table_name: str = ""
    sub_table: "BodyPlan | None" = None
    calc: Calc = Field(default_factory=Calc)


class BodyPlan(_Part):
    """A table of hit locations."""

    locations: list[Place] = []


class SheetSettings(_Part):
    """The sheet's own definitions."""

    attributes: list[Attribute] = []
    body: BodyPlan | None = Field(default=None, validation_alias=AliasChoices("body_type", "hit_locations"))


class Profile(_Part):
    """Who the character is."""

    name: str = ""
    size: Number = Field(default=0, validation_alias="SM")


class Character(_Part):
    """A whole file."""

    profile: Profile = Field(default_factory=Profile)
    settings: SheetSettings = Field(default_factory=SheetSettings)
    attributes: list[Attribute] = []
    traits: list[Row] = Field(default=[], validation_alias=AliasChoices("traits", "advantages"))
    skills: list[Row] = []
    spells: list[Row] = []
    equipment: list[Row] = []
    calc: Calc = Field(default_factory=Calc)
