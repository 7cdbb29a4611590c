"""List what a release offers programs: `python -m tests.stored.promises VERSION COMMIT`."""

import argparse
import ast
import dataclasses
import dis
import inspect
import os
import subprocess
import sys
import typing
from enum import Enum
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.urls import URLResolver, get_resolver

HERE = Path(__file__).parent
PACKAGES = ("logic", "engine")


def names_file(version):
    return HERE / f"{version}-names.txt"


def routes_file(version):
    return HERE / f"{version}-routes.txt"


def routes(patterns=None, address="/", namespace=""):
    """Each route's address, and then its name."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        whole = f"{address}{each.pattern}"
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, whole, inner)
        else:
            yield f"{whole} {namespace}{each.name}" if each.name else whole


def describe(thing):
    """What a caller relies on. Text is known only by its type, since wording may change."""
    if isinstance(thing, Enum):
        return f"member {_shown(thing.value)}"
    if typing.get_origin(thing) or isinstance(thing, typing.TypeVar):
        return "type"
    if inspect.isclass(thing):
        if issubclass(thing, tuple):
            return f"tuple of {len(thing._fields)}: def {_signature(thing)}"
        if issubclass(thing, Enum):
            return "enum"
        made = dataclasses.is_dataclass(thing) or inspect.isfunction(thing.__init__)
        plain = made and typing.Protocol not in thing.__bases__
        return f"class: def {_signature(thing)}" if plain else "class"
    if inspect.isroutine(thing) and callable(thing):
        result = inspect.signature(thing).return_annotation
        parts = typing.get_args(result)
        fixed = typing.get_origin(result) is tuple and ... not in parts
        return f"{f'gives {len(parts)}: ' * fixed}def {_signature(thing)}"
    if isinstance(thing, tuple):
        return f"tuple of {len(thing)}"
    return repr(thing) if isinstance(thing, int | float) else type(thing).__name__


def describe_member(owner, name):
    """A field and a property are read alike."""
    member = getattr(owner, name) if name not in _fields(owner) else None
    return describe(member) if isinstance(member, Enum) or callable(member) else "attribute"


def _shown(value):
    return repr(value) if isinstance(value, int | float | str | None) else "..."


def _signature(function):
    def bare(each):
        if each.default is not each.empty:
            value = each.default.value if isinstance(each.default, Enum) else each.default
            each = each.replace(default=ast.literal_eval(_shown(value)))
        return each.replace(annotation=each.empty)

    return str(inspect.Signature(list(map(bare, inspect.signature(function).parameters.values()))))


def _fields(owner):
    """Those that are declared, and those that `__init__` sets on `self`."""
    found = set()
    for base in _own_bases(owner):
        found.update(inspect.get_annotations(base))
        if inspect.isfunction(start := vars(base).get("__init__")):
            found.update(op.argval for op in dis.Bytecode(start) if op.opname == "STORE_ATTR")
    return found


def _own_bases(owner):
    return [base for base in owner.__mro__ if set(PACKAGES) & set(base.__module__.split("."))]


def _defined(path):
    """What a module defines, and not what it happens to import."""
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def _public(names):
    return sorted({name for name in names if not name.startswith("_")})


def names(root):
    for path in sorted(path for each in PACKAGES for path in root.glob(f"*/{each}/**/*.py")):
        dotted = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        module = import_module(dotted)
        assert Path(module.__file__) == path
        for name in _public([*_defined(path), *getattr(module, "__all__", ())]):
            thing = getattr(module, name)
            yield f"{dotted}:{name} {describe(thing)}"
            if inspect.isclass(thing):
                own = (member for base in _own_bases(thing) for member in vars(base))
                for member in _public([*own, *_fields(thing), *getattr(thing, "__members__", ())]):
                    yield f"{dotted}:{name}.{member} {describe_member(thing, member)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    parser.add_argument("commit")
    options = parser.parse_args()
    with TemporaryDirectory() as root, TemporaryDirectory() as data:
        archive = subprocess.check_output(["git", "archive", options.commit, ":!tests"])
        subprocess.run(["tar", "-xC", root], input=archive, check=True)
        sys.path.insert(0, root)
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", MOOTHALL_DATA=data)
        django.setup()
        for file, lines in ((names_file, names(Path(root))), (routes_file, sorted(routes()))):
            file(options.version).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
