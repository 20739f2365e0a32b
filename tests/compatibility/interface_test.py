"""The protos and command lines keep all that a release had."""

from tests.compatibility import interface
from tests.support.programs import BIN, ProgramTest

SAMPLE_PROTO = """syntax = "proto3";
package game.v1;
enum Mood { CALM = 0; ANGRY = 1; }
message Unit {
  message Bag { map<string, int32> items = 1; }
  uint32 id = 1;
  optional Mood mood = 2;
  oneof task { string say = 3; bool rest = 4; }
}
message Spare {}
service Army { rpc Find(Unit) returns (Unit); rpc Call(Unit) returns (Unit); }
"""

SAMPLE_HELP = """Usage: army move [OPTIONS] WHO [HOW] [COMMAND]

Positionals:
  WHO TEXT REQUIRED   The unit
  HOW TEXT            Its gait

Options:
  --to X,Z            The place
  --now               At once

Commands:
  back                Return
"""


class Interface(ProgramTest):
    def test_keeps_all_of_the_baseline(self) -> None:
        baseline = interface.baseline_facts()
        self.assertIn("retake open: option --force", baseline)
        if not (BIN / "retake-editor").exists():
            baseline = {fact for fact in baseline
                        if not fact.startswith("retake-editor")}
        self.assertEqual(
            interface.breaks(baseline, interface.current_facts()), [],
            "see docs/compatibility.md")

    def proto_breaks(self, old: str, new: str) -> str:
        facts = []
        for text in SAMPLE_PROTO, SAMPLE_PROTO.replace(old, new):
            self.write("game.proto", text)
            facts.append(list(interface.proto_facts(self.folder)))
        self.assertNotEqual(*facts)
        return "\n".join(interface.breaks(*facts))

    def test_each_kind_of_break_in_a_proto_is_named(self) -> None:
        for old, new, named in [
            ("uint32 id = 1;", "", "Unit.id"),
            ("id = 1", "id = 9", "Unit.id"),
            ("id = 1", "key = 1", "Unit.id"),
            ("uint32 id", "uint64 id", "Unit.id"),
            ("uint32 id", "repeated uint32 id", "Unit.id"),
            ("uint32 id = 1;", "oneof key { uint32 id = 1; }", "Unit.id"),
            ("optional ", "", "Unit.mood"),
            ("oneof task", "oneof job", "Unit.say"),
            ("int32>", "string>", "ItemsEntry.value"),
            ("ANGRY = 1;", "", "Mood.ANGRY"),
            ("ANGRY = 1", "ANGRY = 2", "Mood.ANGRY"),
            ("ANGRY", "CROSS", "Mood.ANGRY"),
            ("message Spare {}", "", "Spare"),
            ("Bag", "Sack", "Unit.Bag"),
            ("rpc Find(Unit) returns (Unit);", "", "Army.Find"),
            ("Find", "Seek", "Army.Find"),
            ("Find(Unit)", "Find(Spare)", "Army.Find"),
            ("Find(Unit)", "Find(stream Unit)", "Army.Find"),
            ("(Unit); }", "(Spare); }", "Army.Call"),
            ("(Unit); }", "(stream Unit); }", "Army.Call"),
            ("Army", "Host", "Army.Call"),
            ("game.v1", "game.v2", "game.v1.Unit"),
        ]:
            with self.subTest(old=old, new=new):
                self.assertIn(named, self.proto_breaks(old, new))

    def test_additions_to_a_proto_pass(self) -> None:
        for old, more in [
            ("id = 1;", "bool tired = 5;"),
            ("rest = 4;", "bool hide = 5;"),
            ("ANGRY = 1;", "SAD = 2;"),
            ("Spare {}", "message More {}"),
            ("Army {", "rpc Count(Spare) returns (Spare);"),
        ]:
            self.assertEqual(self.proto_breaks(old, old + more), "")

    def test_breaks_in_a_command_are_named_and_additions_pass(self) -> None:
        for old, new, broken in [
            ("--to X,Z", "--at X,Z", ["lost army: option --to VALUE"]),
            ("--now ", "--now N ", ["lost army: option --now"]),
            ("  back  ", "  home  ", ["lost army: command back"]),
            ("  HOW TEXT            Its gait\n", "",
             ["lost army: argument 2"]),
            ("X,Z", "X,Z REQUIRED", ["new army: requires option --to VALUE"]),
            (" REQUIRED", "", []),
            ("--now", "--now,--at-once", []),
            ("Return\n", "Return\n  halt    Stop\n", []),
        ]:
            self.assertEqual(interface.breaks(
                interface.help_facts("army", SAMPLE_HELP),
                interface.help_facts("army", SAMPLE_HELP.replace(old, new))),
                broken)
