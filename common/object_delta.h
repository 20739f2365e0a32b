#ifndef COMMON_OBJECT_DELTA_H_
#define COMMON_OBJECT_DELTA_H_

#include <vector>

#include "absl/status/statusor.h"
#include "retake/v1/snapshot.pb.h"

// The part of a scene's delta that concerns one table of objects.
namespace retake {

// Whether every column has a value for each id.
bool HasEqualColumns(const v1::ObjectColumns& objects);
// Whether its columns are even, and its ids ascend.
bool IsSortedTable(const v1::ObjectColumns& objects);

// Both tables are sorted.
void DiffObjects(const v1::ObjectColumns& before,
                 const v1::ObjectColumns& after, v1::ObjectDelta& delta);

// How a delta rearranges a table.
struct RowPlan {
  // Old rows that stay side by side.
  struct Run {
    int from;
    int to;
    int count;
  };

  std::vector<Run> runs;
  // Where each of the delta's changed objects goes.
  std::vector<int> changed;
  int rows = 0;
};

// Refuses a delta that does not fit `objects`.
absl::StatusOr<RowPlan> PlanObjects(const v1::ObjectDelta& delta,
                                    const v1::ObjectColumns& objects);
void ApplyObjects(const v1::ObjectDelta& delta, const RowPlan& plan,
                  v1::ObjectColumns& objects);

}  // namespace retake

#endif  // COMMON_OBJECT_DELTA_H_
