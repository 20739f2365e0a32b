#include "sim_server/rts/script/spidermonkey/imports.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cfloat>
#include <cstdlib>
#include <map>
#include <set>
#include <span>
#include <string_view>

#include "common/status.h"

namespace retake::rts::javascript {

#if LDBL_MANT_DIG == 113
using Quad = long double;
#else
using Quad = __float128;
#endif
// glibc computes this with integers. Its headers hide it from Clang.
Quad QuadPow(Quad base, Quad exponent) __asm__("powf128");

namespace {

// A regular expression's stack can take half of this, and SpiderMonkey aborts
// if that is refused.
constexpr size_t kLargestBlock = size_t{256} << 20;

thread_local uint64_t bytes_requested = 0;

bool GrantsBlock(size_t bytes) {
  if (bytes > kLargestBlock) return false;
  bytes_requested += bytes;
  return true;
}

void* BoundedMalloc(size_t bytes) {
  return GrantsBlock(bytes) ? std::malloc(bytes) : nullptr;
}
void* BoundedCalloc(size_t count, size_t size) {
  return GrantsBlock(count * size) ? std::calloc(count, size) : nullptr;
}
void* BoundedRealloc(void* block, size_t bytes) {
  return GrantsBlock(bytes) ? std::realloc(block, bytes) : nullptr;
}
double SoftwarePow(double base, double exponent) {
  return static_cast<double>(QuadPow(base, exponent));
}

template <typename T>
T* PointerAt(uintptr_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

// The tables through which a loaded library calls other libraries.
struct ImportTables {
  uintptr_t base = 0;
  // The entries of its dynamic section, by tag.
  std::map<Elf64_Sxword, uintptr_t> dynamic;
  uintptr_t read_only_begin = 0;
  uintptr_t read_only_end = 0;
};

int FindSpiderMonkey(dl_phdr_info* library, size_t /*size*/, void* result) {
  const std::string_view name = library->dlpi_name;
  if (name.find("libmozjs") == std::string_view::npos) return 0;
  auto& tables = *static_cast<ImportTables*>(result);
  tables.base = library->dlpi_addr;
  for (const auto& part : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
    const uintptr_t address = tables.base + part.p_vaddr;
    if (part.p_type == PT_GNU_RELRO) {
      tables.read_only_begin = address;
      tables.read_only_end = address + part.p_memsz;
    }
    if (part.p_type != PT_DYNAMIC) continue;
    for (auto* entry = PointerAt<Elf64_Dyn>(address); entry->d_tag != DT_NULL;
         ++entry) {
      tables.dynamic[entry->d_tag] = entry->d_un.d_val;
    }
  }
  return 1;
}

bool WriteImport(const ImportTables& tables, uintptr_t slot, void* function) {
  const uintptr_t page_size = sysconf(_SC_PAGESIZE);
  const uintptr_t page = slot - slot % page_size;
  const bool sealed = slot >= tables.read_only_begin &&
                      page + page_size <= tables.read_only_end;
  const auto protect = [&](int access) {
    return !sealed || mprotect(PointerAt<void>(page), page_size, access) == 0;
  };
  if (!protect(PROT_READ | PROT_WRITE)) return false;
  *PointerAt<void*>(slot) = function;
  return protect(PROT_READ);
}

}  // namespace

absl::Status RedirectImports() {
  const std::map<std::string_view, void*> replacements = {
      {"malloc", reinterpret_cast<void*>(BoundedMalloc)},
      {"calloc", reinterpret_cast<void*>(BoundedCalloc)},
      {"realloc", reinterpret_cast<void*>(BoundedRealloc)},
      {"pow", reinterpret_cast<void*>(SoftwarePow)}};
  ImportTables tables;
  dl_iterate_phdr(FindSpiderMonkey, &tables);
  const auto* symbols = PointerAt<Elf64_Sym>(tables.dynamic[DT_SYMTAB]);
  const auto* names = PointerAt<char>(tables.dynamic[DT_STRTAB]);

  std::set<std::string_view> replaced;
  for (const auto& [table, bytes] :
       {std::pair(DT_RELA, DT_RELASZ), std::pair(DT_JMPREL, DT_PLTRELSZ)}) {
    const std::span imports(PointerAt<Elf64_Rela>(tables.dynamic[table]),
                            tables.dynamic[bytes] / sizeof(Elf64_Rela));
    for (const Elf64_Rela& entry : imports) {
      const auto found =
          replacements.find(names + symbols[ELF64_R_SYM(entry.r_info)].st_name);
      if (found == replacements.end()) continue;
      if (!WriteImport(tables, tables.base + entry.r_offset, found->second)) {
        return Unavailable("cannot replace SpiderMonkey's {}", found->first);
      }
      replaced.insert(found->first);
    }
  }
  if (replaced.size() == replacements.size()) return absl::OkStatus();
  return Unavailable(
      "scripts need a shared SpiderMonkey that uses the C library's malloc and "
      "pow");
}

uint64_t BytesRequested() { return bytes_requested; }

}  // namespace retake::rts::javascript
