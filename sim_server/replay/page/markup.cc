#include "sim_server/replay/page/markup.h"

#include <fmt/format.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "common/json/writer.h"
#include "common/text.h"
#include "page_assets.h"

namespace retake {
namespace {

std::string HtmlText(std::string_view text) {
  return absl::StrReplaceAll(Printable(text),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

std::string PlainRows(const v1::Verdicts& verdicts) {
  std::string rows;
  for (const bool ok : {false, true}) {
    for (const v1::Verdict& verdict : verdicts.replays()) {
      if (verdict.ok() != ok) continue;
      rows +=
          fmt::format("<tr><td>{}<td>{}<td>{}\n", EnumName(verdict.outcome()),
                      HtmlText(verdict.file()), HtmlText(verdict.message()));
    }
  }
  return rows;
}

std::string PolicyHash(const char* hex) {
  return absl::Base64Escape(absl::HexStringToBytes(hex));
}

}  // namespace

std::string PageMarkup(const v1::Verdicts& verdicts, std::string_view data) {
  // In JSON, "<" stands only in strings. Without it, none can end the element.
  const std::string inert =
      absl::StrReplaceAll({data.data(), data.size()}, {{"<", "\\u003c"}});
  // One pass, so that a name which looks like a slot stays as it is.
  return absl::StrReplaceAll(
      kPageHtml, {{"{{style_hash}}", PolicyHash(kPageStyleSha256)},
                  {"{{script_hash}}", PolicyHash(kPageScriptSha256)},
                  {"{{style}}", kPageStyle},
                  {"{{script}}", kPageScript},
                  {"{{rows}}", PlainRows(verdicts)},
                  {"{{data}}", inert}});
}

}  // namespace retake
