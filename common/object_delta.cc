#include "common/object_delta.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <type_traits>
#include <utility>

#include "common/ids.h"
#include "common/status.h"

namespace retake {
namespace {

using google::protobuf::RepeatedField;

// Calls `visit` with each column of `target`, and that of each of `sources`.
template <typename Visit, typename... Sources>
void ForEachColumn(const Visit& visit, v1::ObjectColumns& target,
                   const Sources&... sources) {
  visit(*target.mutable_id(), sources.id()...);
  visit(*target.mutable_template_(), sources.template_()...);
  visit(*target.mutable_player(), sources.player()...);
  visit(*target.mutable_x(), sources.x()...);
  visit(*target.mutable_z(), sources.z()...);
  visit(*target.mutable_angle(), sources.angle()...);
  visit(*target.mutable_health(), sources.health()...);
  visit(*target.mutable_full_health(), sources.full_health()...);
  visit(*target.mutable_unbuilt(), sources.unbuilt()...);
}

// Every column but the ids, as bare words, to compare rows quickly.
using ColumnWords = std::array<const uint32_t*, 8>;

ColumnWords WordsOf(const v1::ObjectColumns& objects) {
  return {objects.template_().data(),
          objects.player().data(),
          reinterpret_cast<const uint32_t*>(objects.x().data()),
          reinterpret_cast<const uint32_t*>(objects.z().data()),
          objects.angle().data(),
          objects.health().data(),
          objects.full_health().data(),
          objects.unbuilt().data()};
}

template <typename T>
bool StrictlyAscending(const RepeatedField<T>& values) {
  return std::adjacent_find(values.begin(), values.end(),
                            std::greater_equal<>()) == values.end();
}

// Rows are compared in blocks of a fixed size, which compilers turn into vector
// instructions.
constexpr int kRowsPerBlock = 16;

// Finds the rows that are new or differ, walking both tables in order of id.
class RowComparer {
 public:
  RowComparer(const v1::ObjectColumns& before, const v1::ObjectColumns& after)
      : old_ids_(before.id()),
        new_ids_(after.id()),
        old_words_(WordsOf(before)),
        new_words_(WordsOf(after)),
        changed_(after.id_size()) {}

  std::vector<int> Run(RepeatedField<uint64_t>& removed) && {
    while (old_row_ < old_ids_.size() || row_ < new_ids_.size()) {
      if (BlockIsAligned()) {
        Compare<kRowsPerBlock>();
      } else if (row_ == new_ids_.size() ||
                 (old_row_ < old_ids_.size() &&
                  old_ids_[old_row_] < new_ids_[row_])) {
        removed.Add(old_ids_[old_row_++]);
      } else if (old_row_ == old_ids_.size() ||
                 new_ids_[row_] < old_ids_[old_row_]) {
        changed_[count_++] = row_++;
      } else {
        Compare<1>();
      }
    }
    changed_.resize(count_);
    return std::move(changed_);
  }

 private:
  bool BlockIsAligned() const {
    return old_row_ + kRowsPerBlock <= old_ids_.size() &&
           row_ + kRowsPerBlock <= new_ids_.size() &&
           std::memcmp(old_ids_.data() + old_row_, new_ids_.data() + row_,
                       kRowsPerBlock * sizeof(EntityId)) == 0;
  }

  template <int kRows>
  void Compare() {
    std::array<uint32_t, kRows> differences = {};
    for (size_t column = 0; column < new_words_.size(); ++column) {
      const uint32_t* old_values = old_words_[column] + old_row_;
      const uint32_t* new_values = new_words_[column] + row_;
      for (int i = 0; i < kRows; ++i)
        differences[i] |= old_values[i] ^ new_values[i];
    }
    int count = count_;
    // Without a branch: which rows differ is unpredictable.
    for (int i = 0; i < kRows; ++i) {
      changed_[count] = row_ + i;
      count += differences[i] != 0 ? 1 : 0;
    }
    count_ = count;
    old_row_ += kRows;
    row_ += kRows;
  }

  const RepeatedField<uint64_t>& old_ids_;
  const RepeatedField<uint64_t>& new_ids_;
  ColumnWords old_words_;
  ColumnWords new_words_;
  int old_row_ = 0;
  int row_ = 0;
  std::vector<int> changed_;
  int count_ = 0;
};

}  // namespace

bool HasEqualColumns(const v1::ObjectColumns& objects) {
  const int count = objects.id_size();
  return objects.template__size() == count && objects.player_size() == count &&
         objects.x_size() == count && objects.z_size() == count &&
         objects.angle_size() == count && objects.health_size() == count &&
         objects.full_health_size() == count && objects.unbuilt_size() == count;
}

bool IsSortedTable(const v1::ObjectColumns& objects) {
  return HasEqualColumns(objects) && StrictlyAscending(objects.id());
}

void DiffObjects(const v1::ObjectColumns& before,
                 const v1::ObjectColumns& after, v1::ObjectDelta& delta) {
  const std::vector<int> changed =
      RowComparer(before, after).Run(*delta.mutable_removed());
  if (changed.empty()) return;
  ForEachColumn(
      [&changed](auto& target, const auto& source) {
        target.Reserve(static_cast<int>(changed.size()));
        for (const int row : changed) target.AddAlreadyReserved(source[row]);
      },
      *delta.mutable_changed(), after);
}

absl::StatusOr<RowPlan> PlanObjects(const v1::ObjectDelta& delta,
                                    const v1::ObjectColumns& objects) {
  const v1::ObjectColumns& changed = delta.changed();
  if (!IsSortedTable(changed) || !HasEqualColumns(objects)) {
    return BadInput("a delta's objects are uneven or out of order");
  }
  const RepeatedField<uint64_t>& ids = objects.id();
  RowPlan plan;
  plan.changed.reserve(changed.id_size());
  int row = 0;
  int run_start = 0;
  const auto advance_to = [&](EntityId id) {
    while (row < ids.size() && ids[row] < id) ++row;
    return row < ids.size() && ids[row] == id;
  };
  const auto end_run = [&] {
    if (row > run_start)
      plan.runs.push_back({run_start, plan.rows, row - run_start});
    plan.rows += row - std::exchange(run_start, row);
  };
  auto next = changed.id().begin();
  const auto place_changed = [&] {
    if (advance_to(*next++)) {
      plan.changed.push_back(plan.rows + row++ - run_start);
      return;
    }
    end_run();
    plan.changed.push_back(plan.rows++);
  };
  for (const EntityId removed : delta.removed()) {
    while (next != changed.id().end() && *next <= removed) place_changed();
    if (!advance_to(removed)) {
      return BadInput("a delta removes object {}, which is not in the scene",
                      Hex(removed));
    }
    end_run();
    run_start = ++row;
  }
  while (next != changed.id().end()) place_changed();
  row = ids.size();
  end_run();
  return plan;
}

void ApplyObjects(const v1::ObjectDelta& delta, const RowPlan& plan,
                  v1::ObjectColumns& objects) {
  const bool rows_stay =
      delta.removed().empty() && plan.rows == objects.id_size();
  ForEachColumn(
      [&](auto& column, const auto& changed) {
        if (!rows_stay) {
          std::remove_reference_t<decltype(column)> moved;
          moved.Resize(plan.rows, 0);
          for (const RowPlan::Run& run : plan.runs) {
            std::copy_n(column.data() + run.from, run.count,
                        moved.mutable_data() + run.to);
          }
          column.Swap(&moved);
        }
        for (int i = 0; i < changed.size(); ++i)
          column[plan.changed[i]] = changed[i];
      },
      objects, delta.changed());
}

}  // namespace retake
