"""TRL reads a tool's schema from a method's signature and docstring, so these are made from the schema."""

import json
from collections.abc import Awaitable, Callable
from inspect import Parameter, Signature
from typing import Any, Literal

from ledgergym.environment import Environment, load
from ledgergym.results import Json
from ledgergym.trl.rollout import Rollout

PYTHON_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "array": list, "object": dict}
TRL_METHODS = ("reset", "get_reward")


def _annotation(schema: Json) -> object:
    if "enum" in schema:
        return Literal[tuple(schema["enum"])]
    if schema.get("type") == "array" and "items" in schema:
        return list[_annotation(schema["items"])]  # type: ignore[misc]
    return PYTHON_TYPES.get(str(schema.get("type")), Any)


def _description(name: str, schema: Json) -> str:
    """Also says what an annotation cannot."""
    sentences = [schema.get("description") or name.replace("_", " ").capitalize()]
    if "default" in schema:
        sentences.append(f"Default {json.dumps(schema['default'])}")
    if "properties" in (inner := schema.get("items", schema)):
        sentences.append(f"Each object has the schema {json.dumps(inner)}")
    return " ".join(". ".join(sentence.rstrip(".") for sentence in sentences).split())


def _method(tool: Json) -> Callable[..., Awaitable[str]]:
    async def method(self: Rollout, /, **arguments: object) -> str:
        return await self._use(tool["name"], arguments)

    if tool["name"] in TRL_METHODS:
        raise ValueError(f"TRL cannot offer a tool that is called {tool['name']}")
    properties: Json = tool["parameters"].get("properties", {})
    required = tool["parameters"].get("required", ())
    parameters = [
        Parameter(
            name,
            Parameter.KEYWORD_ONLY,
            default=Parameter.empty if name in required else None,
            annotation=_annotation(schema),
        )
        for name, schema in properties.items()
    ]
    described = "".join(f"\n    {name}: {_description(name, schema)}" for name, schema in properties.items())
    method.__name__ = tool["name"]
    method.__doc__ = tool["description"] + (f"\n\nArgs:{described}" if described else "")
    method.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    method.__signature__ = Signature([Parameter("self", Parameter.POSITIONAL_ONLY), *parameters])  # type: ignore[attr-defined]
    return method


def environment_factory(env: Environment | str) -> type[Rollout]:
    """For `GRPOTrainer(environment_factory=...)`: one episode for each rollout, which `reward_function` scores."""
    environment = env if isinstance(env, Environment) else load(env)
    if not environment.uses_tools:
        raise ValueError(f"{environment.name} has no tools: reward_function is all that it needs")
    methods = {tool["function"]["name"]: _method(tool["function"]) for tool in environment.tools}
    return type("LedgergymRollout", (Rollout,), {"_environment": environment, **methods})
