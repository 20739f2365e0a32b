"""Lists what other people's programs rely on, one fact a line.

Run as a module, it adds today's facts to baseline.txt. It removes none.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterable, Iterator

from google.protobuf import descriptor_pb2  # type: ignore[import]

from tests.support.programs import BIN, ROOT, run

BASELINE = Path(__file__).with_name("baseline.txt")
PROGRAMS = ["retake", "retake-server", "retake-replay", "retake-editor"]


def _field_fact(scope: str, field: Any, message: Any) -> str:
    kind = field.type_name[1:] or field.Type.Name(field.type)[5:].lower()
    if field.label == field.LABEL_REPEATED:
        kind = f"repeated {kind}"
    elif field.proto3_optional:
        kind = f"optional {kind}"
    elif field.HasField("oneof_index"):
        kind += f" in {message.oneof_decl[field.oneof_index].name}"
    return f"field {scope}.{field.name} = {field.number}: {kind}"


def _type_facts(scope: str, messages: Any, enums: Any) -> Iterator[str]:
    for enum in enums:
        for value in enum.value:
            yield f"value {scope}.{enum.name}.{value.name} = {value.number}"
    for message in messages:
        name = f"{scope}.{message.name}"
        yield f"message {name}"
        for field in message.field:
            yield _field_fact(name, field, message)
        yield from _type_facts(name, message.nested_type, message.enum_type)


def proto_facts(folder: Path) -> Iterator[str]:
    """Each starts with its file, since programs import by file name."""
    files = [path.relative_to(folder) for path in folder.rglob("*.proto")]
    compiled = subprocess.check_output(
        ["protoc", "--descriptor_set_out=/dev/stdout", *files], cwd=folder)
    for file in descriptor_pb2.FileDescriptorSet.FromString(compiled).file:
        facts = list(
            _type_facts(file.package, file.message_type, file.enum_type))
        facts += [_field_fact(field.extendee[1:], field, None)
                  for field in file.extension]
        facts += [
            f"rpc {file.package}.{service.name}.{call.name}: "
            f"{'stream ' * call.client_streaming}{call.input_type[1:]} -> "
            f"{'stream ' * call.server_streaming}{call.output_type[1:]}"
            for service in file.service for call in service.method]
        yield from (f"{file.name}: {fact}" for fact in facts)


def help_facts(command: str, text: str) -> Iterator[str]:
    for heading, body in re.findall(r"^(\w.*):\n((?:  .*\n)+)", text, re.M):
        entries = re.findall(r"^  (\S+(?: \S+)*)", body, re.M)
        for position, entry in enumerate(entries, 1):
            names, *rest = entry.split()
            if names.startswith("-"):
                valued = bool(rest) and not rest[0].endswith(":")
                names = re.sub(r"\{.*?\}", "", names)
                facts = [f"option {name}{' VALUE' * valued}"
                         for name in names.split(",") if name != "-h"]
            elif heading == "Positionals":
                facts = [f"argument {position}"]
            else:
                facts = [f"command {names}"]
            yield from (f"{command}: {fact}" for fact in facts)
            if "REQUIRED" in rest:
                yield f"{command}: requires {facts[-1]}"


def command_facts(command: str) -> Iterator[str]:
    finished = run(*command.split(), "--help")
    if finished.code != 0:
        raise AssertionError(f"{command} --help: {finished.err}")
    for fact in help_facts(command, finished.out):
        yield fact
        if ": command " in fact:
            yield from command_facts(fact.replace(": command", ""))


def current_facts() -> set[str]:
    facts = set(proto_facts(ROOT / "proto"))
    for program in PROGRAMS:
        if (BIN / program).exists():
            facts.update(command_facts(program))
    return facts


def baseline_facts() -> set[str]:
    return set(BASELINE.read_text().splitlines())


def breaks(baseline: Iterable[str], current: Iterable[str]) -> list[str]:
    """Anything may be added, but for a new demand of an old command."""
    old, new = set(baseline), set(current)
    known = {fact.split(":")[0] for fact in old}
    return sorted(
        [f"lost {fact}" for fact in old - new if ": requires " not in fact] +
        [f"new {fact}" for fact in new - old
         if ": requires " in fact and fact.split(":")[0] in known])


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    old, new = baseline_facts(), current_facts()
    if broken := breaks(old, new):
        sys.exit("\n".join(broken))
    BASELINE.write_text("".join(f"{fact}\n" for fact in sorted(new)))


if __name__ == "__main__":
    main()
