"""The commands `generate`, `expand` and `regenerate`."""

from collections import Counter
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from cli.flags import OptionFlags
from cli.formatters import count, line, outcome_lines
from cli.runtime import Shell, command
from locations import arguments as args
from locations.arguments.signatures import Help
from locations.values import JUNCTION

if TYPE_CHECKING:
    from generators import Draft

Jobs = Annotated[int, Help("Processes. Default: one for each core.", "N"), typer.Option(min=1)]


@command()
def generate(
    shell: Shell,
    generator: Annotated[args.Generator, Help("`locations generators` lists them.")],
    given: args.Generate,
    flags: OptionFlags,
    dry_run: args.DryRun = False,
) -> None:
    """Make a world or a site, and store it."""
    if given.at is not None and (given.under, given.xy, given.name, given.kind) != (None,) * 4:
        raise typer.BadParameter("it goes with none of --under, --xy, --name and --kind", param_hint="--at")
    if given.xy is not None and given.under is None:
        raise typer.BadParameter("it needs --under", param_hint="--xy")
    options = flags.options(stored={})
    with shell.tree() as tree, _compiling_for(generator):
        if dry_run:
            _show_draft(shell, tree.preview(generator, options=options, **vars(given)))
            return
        made = tree.generate(generator, options=options, **vars(given))
        generation = tree.generation(made)
        contents = _contents(each.kind for each in tree.children(made))
    result = {"seed": generation["seed"], "outcomes": generation["outcomes"]}
    first = f"Generated {line(made)} with seed {result['seed']}{contents}."
    shell.answer(made.as_json() | result, "\n".join([first, *outcome_lines(result["outcomes"])]))


def _compiling_for(generator: str) -> AbstractContextManager[None]:
    """A world is what a new user waits for first, so its kernels are compiled on two cores."""
    if generator != "world":
        return nullcontext()
    from generators.warmup import compiling_ahead

    return compiling_ahead("terrain")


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


@command()
def expand(
    shell: Shell,
    ref: args.Ref,
    given: args.Expand,
    jobs: Jobs | None = None,
    queue: Annotated[bool, Help("Leave the work to `locations worker`.")] = False,
) -> None:
    """Fill every map of a subtree that is not made yet."""
    if queue and jobs:
        raise typer.BadParameter("it does not go with --jobs", param_hint="--queue")
    with shell.tree() as tree:
        root = tree.get(ref)
        if queue:
            queued = tree.enqueue(root, **vars(given))
            text = f"Queued {count(queued, 'job')}. `locations worker` runs them."
            shell.answer(root.as_json() | {"queued": queued}, text)
            return
        with shell.progress("Filling") as progress:
            filled = tree.expand(root, **vars(given), jobs=jobs, progress=progress)
        root = tree.get(root)
    shell.answer(
        root.as_json() | {"filled": filled}, f"Filled {count(filled, 'location')} in {root.address}."
    )


@command()
def regenerate(shell: Shell, ref: args.Ref, given: args.Regenerate, flags: OptionFlags) -> None:
    """Re-roll a map, and keep what was changed by hand.

    Whatever was added, edited, locked or linked by hand stays. With no new seed, option or region, the stored
    inputs are replayed and every id stays, even if the generator has a newer version.
    """
    with shell.tree() as tree:
        stored = {} if given.replace_options else tree.generation(ref).get("options", {})
        result = tree.regenerate(ref, options=flags.options(stored), **vars(given))
    verb = "Would regenerate" if given.dry_run else "Regenerated"
    lines = [f"{verb} {result.location.address} with seed {result.seed}."]
    if result.changed:
        for part in ("kept", "changed", "removed", "added"):
            lines += [f"  {part:<8}{line(each)}" for each in getattr(result, part) if each.kind != JUNCTION]
    else:
        lines.append("The inputs are the same, so nothing changes. Give a new --seed to re-roll it.")
    lines += [f"  {'lost':<8}{sentence}" for sentence in result.lost]
    shell.answer(result.as_json() | {"dry_run": given.dry_run}, "\n".join(lines))
