"""GameService for the tower defence. It holds the worlds, and no rules."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import edits
import view
from call import Call
from catalogue import ORDERS, PROPERTIES, TEMPLATES
from orders import Skipped, obey
from retake_api import game, info, scenario
from rules import Event, advance
from state import TICKS_A_SECOND, Piece, State, hash_state, load, save
from two_fords import two_fords

# Taken at the start, while the files are still those that run.
HERE = Path(__file__).parent
SOURCES = [*sorted(HERE.glob("*.py")), HERE / "run", HERE / "../retake_api.py"]
BUILD = sha256(b"".join(map(Path.read_bytes, SOURCES))).hexdigest()[:16]


class World(NamedTuple):
    state: State
    setup: game.Setup


class TowerDefence:
    def __init__(self) -> None:
        self.worlds: dict[int, World] = {}
        self.setups: dict[int, game.Setup] = {}

    def Describe(self, _: game.NoValue) -> info.GameInfo:
        return info.GameInfo(
            rules=info.Rules(game="tower-defence", version=1,
                             tick_ms=1000 // TICKS_A_SECOND),
            build=BUILD, built_in=scenario.Scenario(templates=TEMPLATES),
            properties=PROPERTIES, orders=ORDERS,
            abilities=info.Abilities(logs_reads=True, patches=True,
                                     intervenes=True),
            examples=[info.Example(
                name="two-fords", summary="Hold a keep for ten waves.")])

    def GetExample(self, _: game.ExampleRequest) -> scenario.Scenario:
        return two_fords()

    def KeepSetup(self, request: game.KeepSetupRequest) -> game.NoValue:
        for key in request.forget:
            self.setups.pop(key, None)
        self.setups[request.key] = request.setup
        return game.NoValue()

    def Init(self, request: game.InitRequest) -> game.Effects:
        setup = self.setups[request.scenario.key]
        call = Call(setup.scenario)
        self.worlds[request.world] = World(edits.begin(call, setup), setup)
        return call.effects

    def Step(self, request: game.StepRequest) -> game.Effects:
        state, setup = self.worlds[request.world]
        call = Call(setup.scenario)
        for _ in range(request.ticks):
            call.tick = state.tick + 1
            for given in request.orders:
                if given.tick == state.tick:
                    obey(state, call, given.order)
            advance(state, call)
            if request.hashes:
                call.effects.hashes.append(hash_state(state))
        return call.effects

    def Intervene(self, request: game.InterveneRequest) -> game.Effects:
        state, setup = self.worlds[request.world]
        call, edit = Call(setup.scenario, state.tick + 1), request.edit
        try:
            edits.intervene(state, call, edit, request.added)
        except Skipped as why:
            call.tell(Event.TYPE_ORDER_SKIPPED,
                      Piece(edit.update.id or edit.remove.id), str(why))
        return call.effects

    def Patch(self, request: game.PatchRequest) -> game.NoValue:
        state, before = self.worlds[request.world]
        after = self.setups[request.scenario.key]
        edits.patch(state, before, after)
        self.worlds[request.world] = World(state, after)
        return game.NoValue()

    def Save(self, request: game.WorldRequest) -> game.SavedState:
        return game.SavedState(state=save(self.worlds[request.world].state))

    def Load(self, request: game.LoadRequest) -> game.LoadReply:
        state, setup = load(request.state), self.setups[request.scenario.key]
        self.worlds[request.world] = World(state, setup)
        return game.LoadReply(tick=state.tick)

    def Clone(self, request: game.CloneRequest) -> game.NoValue:
        state, setup = self.worlds[request.source]
        self.worlds[request.world] = World(state.copy(), setup)
        return game.NoValue()

    def Hash(self, request: game.WorldRequest) -> game.StateHash:
        state = self.worlds[request.world].state
        return game.StateHash(hash=hash_state(state))

    def Render(self, request: game.WorldRequest) -> game.Rendering:
        state, setup = self.worlds[request.world]
        return view.render(state, Call(setup.scenario))

    def Fields(self, request: game.FieldsRequest) -> game.StateFields:
        named = view.fields(self.worlds[request.world].state, request.under)
        return game.StateFields(fields=[
            info.Field(name=name, value=str(value)) for name, value in named])

    def Lint(self, request: game.SetupReference) -> info.Findings:
        setup = self.setups[request.key]
        call = Call(setup.scenario)
        return view.lint(edits.begin(call, setup), call, setup)
