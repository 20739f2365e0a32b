#include <pugixml.hpp>

#include "common/files.h"
#include "tests/replay/verify_fixture.h"
#include "tests/support/status_matchers.h"

namespace retake::verifying {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class ShardReportTest : public ReplayFolderTest {
 protected:
  void WriteOfLength(const std::string& name, Tick ticks, bool cut = false) {
    Replay replay = sample_;
    replay.hashes.resize(ticks);
    std::erase_if(replay.inputs,
                  [ticks](const auto& input) { return input.tick() >= ticks; });
    replay.cut_short = cut;
    Write("corpus/" + name, replay);
  }

  static std::vector<std::string> Names(const json& entries) {
    std::vector<std::string> names;
    for (const json& entry : entries) {
      names.push_back(
          std::filesystem::path(entry["file"].get<std::string>()).stem());
    }
    return names;
  }

  // Leaves its report in `reports`, named by its index.
  std::vector<std::string> RunShard(const std::string& shard,
                                    int exit_code = 0) {
    std::filesystem::create_directories(reports);
    return Names(Entries({"verify", corpus, "--shard", shard, "--json-file",
                          reports / (shard.substr(0, 1) + ".json")},
                         exit_code));
  }

  std::filesystem::path corpus = folder / "corpus";
  std::filesystem::path reports = folder / "reports";

 private:
  Replay sample_ = SampleReplay();
};

TEST_F(ShardReportTest, SearchesFoldersAndTakesEachReplayOnce) {
  for (const char* name :
       {"c.retake", "a/deep/x.retake", "b.RETAKE", "s.txt"}) {
    WriteOfLength(name, 5);
  }
  EXPECT_THAT(Names(Entries({"verify", corpus, corpus / "c.retake"}, 0)),
              ElementsAre("x", "b", "c"));
}

TEST_F(ShardReportTest, ShardsAreBalancedByLengthAndCoverEachReplayOnce) {
  WriteOfLength("a.retake", 100);
  WriteOfLength("b.retake", 110);
  WriteOfLength("c.retake", 400);
  WriteOfLength("d.retake", 120);
  WriteOfLength("e.retake", 390, /*cut=*/true);
  EXPECT_THAT(RunShard("0/3"), ElementsAre("c"));
  EXPECT_THAT(RunShard("1/3", 1), ElementsAre("e"));
  // Another machine keeps it elsewhere.
  std::filesystem::rename(corpus, folder / "mounted");
  corpus = folder / "mounted";
  EXPECT_THAT(RunShard("2/3"), ElementsAre("a", "b", "d"));
  // The second time, the merged report lies among the shards'.
  for (int time = 0; time < 2; ++time) {
    EXPECT_THAT(
        Names(Entries({"merge", reports, "--json-file", reports / "all.json"},
                      1)),
        ElementsAre("c", "e", "a", "b", "d"));
  }
}

TEST_F(ShardReportTest, MergeWantsEveryShardOnceAndOfOneCorpus) {
  WriteOfLength("a.retake", 10);
  RunShard("0/3");
  EXPECT_THAT(RunShard("2/3"), ElementsAre());
  ExpectRefusal({"merge", reports}, "1 shard is missing: 1/3");
  RunShard("1/2");
  ExpectRefusal({"merge", reports}, "one of 2 shards");
  RunShard("1/3");
  EXPECT_THAT(Names(Entries({"merge", reports}, 0)), ElementsAre("a"));
  std::filesystem::copy(reports / "1.json", folder / "again.json");
  ExpectRefusal({"merge", reports, folder / "again.json"}, "given twice");
  Tool({"test", corpus, "--shard=1/3", "--json-file", reports / "1.json"});
  ExpectRefusal({"merge", reports}, "another corpus");
  WriteOfLength("a.retake", 11);
  RunShard("1/3");
  ExpectRefusal({"merge", reports}, "another corpus");
}

TEST_F(ShardReportTest, MergeReadsTheFirstFormatAndRefusesWhatIsNoReport) {
  const std::string first = R"({"retake_report":1,"ok":true,
      "replays":[{"file":"a.retake","outcome":"diverged","first_divergence":7,
                  "final_hash":"00000000000000ff"}],
      "shard":{"index":0,"count":1,"corpus_size":1,
               "corpus_digest":"0123456789abcdef"}})";
  const json entry = Entries({"merge", WriteBytes("r.json", first)}, 1).at(0);
  EXPECT_EQ(entry.at("first_divergence"), 7);
  json thinned = json::parse(first);
  thinned["replays"].clear();
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "r.json: the file is empty"},
      {first.substr(0, 70), "not whole JSON"},
      {"[]", "not a report"},
      {std::string(500, '[') + std::string(500, ']'), "nested deeper"},
      {R"({"retake_report":2})", "newer format 2"},
      {thinned.dump(), "hold 0 replays, but their corpus has 1"}};
  for (const auto& [bytes, message] : cases) {
    ExpectRefusal({"merge", WriteBytes("r.json", bytes)}, message);
  }
}

TEST_F(ShardReportTest, NamesStayTextInEveryReport) {
  Write("corpus/1 <blink>&\"\x1b[2J\xff.retake", WithMismatchAt(3));
  WriteBytes("corpus/2\x1b\n.retake", "");
  WriteOfLength("3.retake", 5);
  const Finished run =
      Tool({"verify", corpus, "--json-file", folder / "r.json"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr(".retake: the file is empty"));
  const Finished merged = Tool({"merge", folder / "r.json", "--junit",
                                folder / "r.xml", "--html", folder / "r.html"});
  EXPECT_EQ(merged.exit_code, 2);
  EXPECT_EQ(merged.out, run.out);
  const std::string markup =
      Must(ReadFile(folder / "r.xml")) + Must(ReadFile(folder / "r.html"));
  EXPECT_EQ(markup.find("<blink>"), std::string::npos);
  const std::string all =
      run.out + run.err + markup + Must(ReadFile(folder / "r.json"));
  EXPECT_EQ(all.find_first_of("\x1b\xff"), std::string::npos);

  pugi::xml_document report;
  ASSERT_TRUE(report.load_file((folder / "r.xml").c_str()));
  const pugi::xml_node suite = report.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("tests").as_int(), 3);
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  EXPECT_EQ(suite.attribute("errors").as_int(), 1);
  EXPECT_THAT(suite.first_child().attribute("name").value(),
              HasSubstr("<blink>&\"\\x1b"));
  EXPECT_THAT(suite.first_child().child_value("failure"), HasSubstr("tick 3"));
}

}  // namespace
}  // namespace retake::verifying
