#ifndef TESTS_RTS_SETTLEMENT_H_
#define TESTS_RTS_SETTLEMENT_H_

#include <string>
#include <string_view>
#include <vector>

#include "tests/rts/play.h"

// Helpers for the tests of the economy.
namespace retake::rts {

// A meadow on which player 1 has `amount` of each resource.
v1::Scenario MeadowWithStock(uint32_t amount);
// Player 1's order, with its action in Protobuf's text format.
v1::Order Tell(const std::vector<EntityId>& entities,
               const std::string& action);
v1::Order GatherFrom(const std::vector<EntityId>& workers, EntityId supply);
v1::Order BuildAt(const std::vector<EntityId>& workers,
                  std::string_view building, double x, double z);

Amounts StockIn(const Play& play);
// "tick subject: text" for each event of the type.
std::vector<std::string> Reported(const Play& play, v1::Event::Type type);
std::vector<std::string> SkipReasons(const Play& play);

}  // namespace retake::rts

#endif  // TESTS_RTS_SETTLEMENT_H_
