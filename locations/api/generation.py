"""The methods of `Tree` for generating maps."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from locations.api.base import XY
from locations.api.reads import Reads
from locations.values import Location, Ref, Regeneration

if TYPE_CHECKING:
    from generators import Draft
    from locations.generation.jobs.status import QueueStatus


class Generation(Reads):
    def generate(
        self,
        generator: str,
        *,
        at: Ref | None = None,
        under: Ref | None = None,
        xy: XY | None = None,
        name: str | None = None,
        kind: str | None = None,
        seed: int | None = None,
        options: Mapping[str, Any] | None = None,
        replace_options: bool = False,
    ) -> Location:
        """Fill the location `at`, or make and fill a new child `under` one, or with neither a new root.

        With `at`, the options are merged over those stored for the location, unless `replace_options` is set.
        """
        from locations.generation import fill

        request = fill.GenerateArguments(generator, at, under, xy, name, kind, seed, options, replace_options)
        return fill.generate(self._access, request)

    def preview(self, generator: str, **arguments: Any) -> "Draft":
        """The draft that `generate` would store for the same arguments. Nothing is stored."""
        from locations.generation import fill

        return fill.plan(self._access, fill.GenerateArguments(generator, **arguments)).call.make()

    def ensure_map(self, ref: Ref) -> Location:
        """Fill the location with the default generator for its kind, unless that is done or there is none.

        A generator adds places and ways of its own. Set `needs_map=False` on a location that is made by hand,
        and this leaves it as it is.
        """
        self._access.require_game_master()
        location = self.get(ref)
        if location.filled_at or not location.needs_map:
            return location
        from locations.generation import fill

        return fill.ensure_map(self._access, location)

    def expand(
        self,
        ref: Ref,
        *,
        depth: int | None = None,
        battle: bool = False,
        jobs: int | None = 1,
        progress: Callable[[int, int], None] | None = None,
    ) -> int:
        """Fill a subtree, and return how many locations that took. `jobs=None` uses every core."""
        from locations.generation import expansion

        self._access.require_game_master()
        return expansion.expand(self._access, ref, depth, battle, jobs, progress)

    def enqueue(self, ref: Ref, *, depth: int | None = None, battle: bool = False) -> int:
        """Leave `expand` to the workers, and return how many jobs were queued. Needs the `worker` extra."""
        from locations.generation.jobs import enqueue

        return self._access.write(enqueue, ref, depth, battle)

    def queue_status(self) -> "QueueStatus":
        """How far the workers have come, and what has failed. Needs the `worker` extra."""
        from locations.generation.jobs import queue_status

        self._access.require_admin()
        return self._access.snapshot(queue_status)

    def regenerate(
        self,
        ref: Ref,
        *,
        seed: int | None = None,
        options: Mapping[str, Any] | None = None,
        region: tuple[int, int, int, int] | None = None,
        dry_run: bool = False,
        add_pins: bool = False,
        upgrade: bool = False,
        replace_options: bool = False,
    ) -> Regeneration:
        """Re-roll the map around whatever people have added, edited, locked or linked.

        With no change of seed or options and no region, the map is replayed and every id stays. That holds
        after the generator's version has risen too: `upgrade` asks for a re-roll with the installed version.
        The options are merged over the stored ones, unless `replace_options` is set. Given pins replace the
        stored pins, unless `add_pins` is set.
        """
        from locations.generation import regeneration

        arguments = regeneration.RegenerateArguments(
            ref, seed, options, region, dry_run, add_pins, upgrade, replace_options
        )
        return regeneration.regenerate(self._access, arguments)
