"""The climates that a world can be given, such as `arid`."""

from dataclasses import dataclass

from generators.catalog.section import Record, Section

DEFAULT_CLIMATE = "temperate"


@dataclass(frozen=True, kw_only=True)
class Climate(Record):
    name: str
    temperature: tuple[float, float]
    """The year's mean at sea level in °C, at the north end of the land and at its south end."""
    rain: tuple[float, float] = (0, 100)
    """What a `moisture` of 0 and one of 100 become."""

    def temperature_at(self, latitude: float) -> float:
        """`latitude` runs from 0 in the north to 1 in the south."""
        return self.temperature[0] + latitude * (self.temperature[1] - self.temperature[0])


CLIMATES = Section("climates", Climate)
