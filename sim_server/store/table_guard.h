#ifndef SIM_SERVER_STORE_TABLE_GUARD_H_
#define SIM_SERVER_STORE_TABLE_GUARD_H_

#include <memory>

namespace rocksdb {
class Env;
}  // namespace rocksdb

namespace retake {

// `base`, except that a table whose block of properties is damaged fails to
// open. RocksDB 7.8 parses that block before it looks at its checksum, and
// Debian's build then aborts on some damage. All else is left to RocksDB.
std::unique_ptr<rocksdb::Env> GuardTables(const rocksdb::Env& base);

}  // namespace retake

#endif  // SIM_SERVER_STORE_TABLE_GUARD_H_
