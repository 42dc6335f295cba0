#include "runtime/store/budget.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/store/allowance.h"

namespace river {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

std::size_t whole_pages(std::size_t bytes) { return (bytes + kHugePage - 1) / kHugePage * kHugePage; }

// Random access to a large table is bound by misses in the page table, which huge pages avoid.
void* map_huge_pages(std::size_t bytes) {
  void* mapped = mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = whole_pages(address) - address;
  char* aligned = static_cast<char*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(aligned + bytes, kHugePage - lead);
  madvise(aligned, bytes, MADV_HUGEPAGE);
  return aligned;
}

}  // namespace

Budget::Budget(std::optional<double> seconds, std::optional<std::uint64_t> bytes,
               const std::atomic<bool>* interrupt)
    : seconds_(seconds), bytes_(bytes ? *bytes : default_share_of(usable_memory())), interrupt_(interrupt) {}

double Budget::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

void Budget::check() const {
  if (interrupt_ != nullptr && interrupt_->load(std::memory_order_relaxed))
    throw OutOfBudget{Limit::kInterrupt};
  if (seconds_ && elapsed() > *seconds_) throw OutOfBudget{Limit::kTime};
}

void Budget::take(std::uint64_t bytes) {
  if ((used_ += bytes) <= bytes_) return;
  give_back(bytes);
  throw OutOfBudget{Limit::kMemory};
}

Memory::Memory(Budget& budget, std::size_t words, Fill fill) {
  const std::size_t bytes = words * sizeof(std::uint32_t);
  const std::size_t mapped = bytes >= kHugePage / 2 ? whole_pages(bytes) : 0;
  charge_ = Charge(budget, std::max(bytes, mapped));
  if (mapped > 0) data_ = {static_cast<std::uint32_t*>(map_huge_pages(mapped)), Release{mapped}};
  if (data_ != nullptr) return;
  // Where the system has no more to give, malloc may still hold what an earlier search freed.
  data_ = {static_cast<std::uint32_t*>(fill == Fill::kZeros ? std::calloc(bytes, 1) : std::malloc(bytes)),
           Release{0}};
  if (data_ == nullptr) throw OutOfBudget{Limit::kMemory};
}

void Memory::Release::operator()(std::uint32_t* data) const {
  if (mapped_bytes > 0) {
    munmap(data, mapped_bytes);
  } else {
    std::free(data);
  }
}

}  // namespace river
