"""Retake's messages for Python, and a way to serve a game with them.

The bindings are generated at each start, which takes a moment and leaves
nothing behind. A game with a build step would run protoc there instead.
"""

import os
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import grpc  # type: ignore[import]

__all__ = ["Refusal", "basics", "game", "info", "inputs", "rules", "scenario",
           "serve", "snapshot", "timeline"]


def find_protos() -> Path:
    for folder in (os.environ.get("RETAKE_PROTO"),
                   Path(__file__).resolve().parent / "../../proto",
                   "/usr/share/doc/retake/proto"):
        if folder and Path(folder, "retake/v1/game.proto").exists():
            return Path(folder)
    sys.exit("Set RETAKE_PROTO to the folder that holds retake/v1/game.proto.")


with tempfile.TemporaryDirectory() as bindings:
    protos = find_protos()
    subprocess.run(["protoc", f"--python_out={bindings}",
                    *(p.relative_to(protos) for p in protos.rglob("*.proto"))],
                   cwd=protos, check=True)
    sys.path.insert(0, bindings)
    from retake.v1 import (basics_pb2 as basics, game_info_pb2 as info,
                           game_pb2 as game, input_pb2 as inputs,
                           rules_pb2 as rules, scenario_pb2 as scenario,
                           snapshot_pb2 as snapshot, timeline_pb2 as timeline)
    sys.path.remove(bindings)


class Refusal(Exception):
    """The request is at fault, and not the game."""


def handler(method: Callable[[Any], Any], request_type: Any) -> Any:
    def answer(request: bytes, context: Any) -> Any:
        try:
            return method(request_type.FromString(request)).SerializeToString()
        except Refusal as refusal:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(refusal))
        except Exception as bug:
            traceback.print_exc()
            place = traceback.extract_tb(bug.__traceback__)[-1]
            context.abort(grpc.StatusCode.UNKNOWN,
                          f"{bug!r} at {place.filename}:{place.lineno}")

    return grpc.unary_unary_rpc_method_handler(answer)


def serve(service: object) -> None:
    """Serves those calls of GameService for which `service` has a method.

    A method takes the request and returns the reply. Refusal refuses it.
    """
    address = os.environ.get("RETAKE_GAME_ADDRESS", "")
    if not address.startswith("unix:"):
        sys.exit("This is a game for Retake to start, as in "
                 f"`retake-server --game {sys.argv[0]}`.")
    api = game.DESCRIPTOR.services_by_name["GameService"]
    handlers = {
        call.name: handler(getattr(service, call.name),
                           getattr(game, call.input_type.name, None)
                           or getattr(scenario, call.input_type.name))
        for call in api.methods if hasattr(service, call.name)}
    server = grpc.server(
        ThreadPoolExecutor(4),
        [grpc.method_handlers_generic_handler(api.full_name, handlers)],
        options=[("grpc.max_receive_message_length", -1)])
    server.add_insecure_port(address)
    server.start()
    server.wait_for_termination()
