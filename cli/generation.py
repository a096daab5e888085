"""`generate`, `expand` and `regenerate`."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cli.flags import (
    OptionsFile,
    Pins,
    Seed,
    Settings,
    Size,
    Tileset,
    Xy,
    generator_options,
    numbers,
    position,
)
from cli.formatters import count, line, outcome_lines
from cli.runtime import Ref, Shell, command
from locations.values import JUNCTION

if TYPE_CHECKING:
    from generators import Draft

app = typer.Typer()
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and store nothing.")]
ReplaceOptions = Annotated[
    bool,
    typer.Option("--replace-options", help="Drop the location's stored options, and use only those given."),
]


@command(app)
def generate(
    shell: Shell,
    generator: Annotated[str, typer.Argument(metavar="GENERATOR", help="`locations generators` lists them.")],
    at: Annotated[str | None, typer.Option(metavar="REF", help="Fill this location's map.")] = None,
    under: Annotated[
        str | None, typer.Option(metavar="REF", help="Make a new child of this location.")
    ] = None,
    xy: Xy = None,
    name: Annotated[
        str | None, typer.Option(help="The new location's name. Default: an invented one.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option(help="The new location's kind, such as village or port.")
    ] = None,
    seed: Seed = None,
    size: Size = None,
    pins: Pins = None,
    tileset: Tileset = None,
    settings: Settings = None,
    options_file: OptionsFile = None,
    replace_options: ReplaceOptions = False,
    dry_run: DryRun = False,
) -> None:
    """Make a world or a site, and store it."""
    if at is not None and (under, xy, name, kind) != (None,) * 4:
        raise typer.BadParameter("it goes with none of --under, --xy, --name and --kind", param_hint="--at")
    if xy is not None and under is None:
        raise typer.BadParameter("it needs --under", param_hint="--xy")
    options = generator_options({}, options_file, size, pins, tileset, settings)
    request: dict[str, Any] = {"at": at, "under": under, "xy": position(xy), "name": name, "kind": kind}
    request["replace_options"] = replace_options
    with shell.tree() as tree:
        if dry_run:
            _show_draft(shell, tree.preview(generator, seed=seed, options=options, **request))
            return
        made = tree.generate(generator, seed=seed, options=options, **request)
        generation = tree.generation(made)
        contents = _contents(each.kind for each in tree.children(made))
    result = {"seed": generation["seed"], "outcomes": generation["outcomes"]}
    lines = [
        f"Generated {line(made)} with seed {result['seed']}{contents}.",
        *outcome_lines(generation["outcomes"]),
    ]
    shell.answer(made.as_json() | result, "\n".join(lines))


def _contents(kinds: Iterable[str]) -> str:
    counts = Counter(kind for kind in kinds if kind != JUNCTION)
    return ". It holds " + ", ".join(f"{kind} ×{number}" for kind, number in counts.items()) if counts else ""


def _show_draft(shell: Shell, draft: "Draft") -> None:
    from locations.generation.previews import draft_json, preview_sheet
    from locations.render.textmap import text_map

    summary = draft_json(draft)
    contents = _contents(each.kind for each in draft.children)
    lines = [f"Would generate {draft.name} ({draft.kind}) with seed {summary['seed']}{contents}."]
    lines += outcome_lines(summary["outcomes"])
    if any(each.representation_data for each in (draft, *draft.children)):
        lines += ["", text_map(preview_sheet(draft))]
    shell.answer(summary | {"dry_run": True}, "\n".join(lines))


@command(app)
def expand(
    shell: Shell,
    ref: Ref,
    depth: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Levels to go down. 0 fills REF alone.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes. Default: one for each core.")
    ] = None,
    queue: Annotated[bool, typer.Option("--queue", help="Leave the work to `locations worker`.")] = False,
    battle: Annotated[bool, typer.Option("--battle", help="Make battle maps too.")] = False,
) -> None:
    """Fill every map of a subtree that is not made yet."""
    if queue and jobs:
        raise typer.BadParameter("it does not go with --jobs", param_hint="--queue")
    with shell.tree() as tree:
        root = tree.get(ref)
        if queue:
            queued = tree.enqueue(root, depth=depth, battle=battle)
            shell.answer(
                root.as_json() | {"queued": queued},
                f"Queued {count(queued, 'job')}. `locations worker` runs them.",
            )
            return
        with shell.progress("Filling") as progress:
            filled = tree.expand(root, depth=depth, battle=battle, jobs=jobs, progress=progress)
        root = tree.get(root)
    shell.answer(
        root.as_json() | {"filled": filled}, f"Filled {count(filled, 'location')} in {root.address}."
    )


@command(app)
def regenerate(
    shell: Shell,
    ref: Ref,
    seed: Seed = None,
    region: Annotated[
        str | None, typer.Option(metavar="X,Y,W,H", help="Re-roll only these tiles of a site.")
    ] = None,
    size: Size = None,
    pins: Pins = None,
    tileset: Tileset = None,
    settings: Settings = None,
    options_file: OptionsFile = None,
    add_pins: Annotated[
        bool,
        typer.Option(
            "--add-pins", help="Add the given pins to the stored ones, which they otherwise replace."
        ),
    ] = False,
    replace_options: ReplaceOptions = False,
    upgrade: Annotated[
        bool, typer.Option("--upgrade", help="Re-roll with the installed version of the generator.")
    ] = False,
    dry_run: DryRun = False,
) -> None:
    """Re-roll a map, and keep people's work.

    Whatever was added, edited, locked or linked by hand stays. With no new seed, option or region, the stored
    inputs are replayed and every id stays, even if the generator has a newer version.
    """
    box: Any = None if region is None else tuple(numbers(region, "--region", "X,Y,W,H"))
    with shell.tree() as tree:
        stored = {} if replace_options else tree.generation(ref).get("options", {})
        options = generator_options(stored, options_file, size, pins, tileset, settings)
        result = tree.regenerate(
            ref,
            seed=seed,
            options=options,
            region=box,
            dry_run=dry_run,
            add_pins=add_pins,
            upgrade=upgrade,
            replace_options=replace_options,
        )
    verb = "Would regenerate" if dry_run else "Regenerated"
    lines = [f"{verb} {result.location.address} with seed {result.seed}."]
    if result.changed:
        for part in ("kept", "changed", "removed", "added"):
            lines += [f"  {part:<8}{line(each)}" for each in getattr(result, part) if each.kind != JUNCTION]
    else:
        lines.append("The inputs are the same, so nothing changes. Give a new --seed to re-roll it.")
    lines += [f"  {'lost':<8}{sentence}" for sentence in result.lost]
    shell.answer(result.as_json() | {"dry_run": dry_run}, "\n".join(lines))
