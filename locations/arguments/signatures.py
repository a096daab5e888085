"""The metadata of a shared argument, and the rewriting of a function's signature for one front.

Typer, FastAPI and the MCP SDK all build their interface from a function's signature. `adapt` gives a function
the signature that one of them needs. `Help` and `Limits` also work as they are in a pydantic model, although
this module imports pydantic only when pydantic asks: the commands must start without it.
"""

from collections.abc import Callable, Iterator
from functools import wraps
from inspect import Parameter, Signature, iscoroutinefunction, signature
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin


class SchemaKeys:
    """Keys that pydantic adds to an argument's JSON Schema."""

    def __init__(self, **keys: str) -> None:
        self._keys = keys

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return handler(schema) | self._keys


class Help(SchemaKeys):
    """What an argument means. Of several, the last counts, so a front can reword a shared argument.

    `metavar` stands for the value in `--help`. For a tuple of numbers it also gives their count, as in `X,Y`.
    """

    def __init__(self, text: str, metavar: str | None = None) -> None:
        super().__init__(description=text)
        self.text, self.metavar = text, metavar


class Limits:
    """Keywords of `pydantic.Field`, such as `ge` or `max_length`, which HTTP and MCP publish and enforce.

    The commands leave the check to `Tree`. With `usage_error`, they treat a value below `ge` as wrong usage.
    """

    __is_annotated_types_grouped_metadata__ = True  # Makes pydantic iterate over this.

    def __init__(self, *, usage_error: bool = False, **keywords: Any) -> None:
        self.usage_error, self.keywords = usage_error, keywords

    def __iter__(self) -> Iterator[object]:
        from pydantic import Field

        yield Field(**self.keywords)


class Argument(NamedTuple):
    """A parameter whose annotation has a `Help`, with that annotation's parts."""

    parameter: Parameter
    type: Any
    """Without the metadata and without `| None`."""
    nullable: bool
    help: Help
    limits: list[Limits]
    extras: list[Any]
    """A front's own metadata, such as a `typer.Option`."""

    def annotated(self, type: Any, *metadata: object) -> Parameter:
        """The parameter with this type and metadata instead. It stays nullable if it was."""
        return self.parameter.replace(annotation=Annotated[type | None if self.nullable else type, *metadata])


def _argument(parameter: Parameter) -> Argument | None:
    type, nullable, metadata = parameter.annotation, False, list[Any]()
    while True:
        first, *rest = get_args(type) or [None]
        if get_origin(type) is Annotated:
            type, metadata = first, rest + metadata
        elif get_origin(type) is Union and rest == [None.__class__]:
            type, nullable = first, True
        else:
            break
    if not (helps := [each for each in metadata if isinstance(each, Help)]):
        return None
    limits = [each for each in metadata if isinstance(each, Limits)]
    extras = [each for each in metadata if not isinstance(each, SchemaKeys | Limits)]
    return Argument(parameter, type, nullable, helps[-1], limits, extras)


def adapt(function: Callable[..., Any], convert: Callable[[Argument], Parameter]) -> Callable[..., Any]:
    """The function with keyword parameters only, and each shared argument rewritten by `convert`.

    A parameter whose type is a keyword-only dataclass is replaced by its fields. The function still gets
    an instance of that class.
    """
    groups: dict[str, Any] = {}
    flat: list[Parameter] = []
    for name, parameter in signature(function).parameters.items():
        # Its own fields only: a request's model inherits from such a dataclass, but must stay whole.
        fields = getattr(parameter.annotation, "__dict__", {}).get("__dataclass_fields__")
        if fields and all(each.kw_only for each in fields.values()):
            groups[name] = parameter.annotation
            flat += signature(parameter.annotation).parameters.values()
        else:
            flat.append(parameter)

    def call(**values: Any) -> Any:
        for name, group in groups.items():
            values[name] = group(**{field: values.pop(field) for field in group.__dataclass_fields__})
        return function(**values)

    async def call_async(**values: Any) -> Any:
        return await call(**values)

    converted = [convert(argument) if (argument := _argument(each)) else each for each in flat]
    return with_parameters(wraps(function)(call_async if iscoroutinefunction(function) else call), converted)


def with_parameters(function: Any, parameters: list[Parameter]) -> Callable[..., Any]:
    """The function, which from now on declares these parameters, all as keywords."""
    function.__signature__ = Signature([each.replace(kind=Parameter.KEYWORD_ONLY) for each in parameters])
    function.__annotations__ = {each.name: each.annotation for each in parameters}
    return function  # type: ignore[no-any-return]
