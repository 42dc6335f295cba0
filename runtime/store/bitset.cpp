#include "runtime/store/state_set.h"

namespace river {
namespace {

// A bitset larger than this is mostly out of cache, so its words are asked for before they are needed.
constexpr std::uint64_t kMostCachedBits = std::uint64_t{24} << 23;

class Bitset final : public StateSet {
 public:
  Bitset(const Numbering& numbering, Budget& budget)
      : numbering_(numbering.compile()),
        size_(numbering.size()),
        words_(budget, (size_ + 31) / 32, Memory::Fill::kZeros) {}

  void add_keys(Machine& machine, const Batch& rows) const override { numbering_.run(machine, rows); }

  std::uint32_t columns() const override { return numbering_.columns; }
  std::uint32_t key_column() const override { return numbering_.key_column; }
  bool sifts() const override { return true; }

  void mark_unknown(const Kernels& kernels, const Batch& rows, Mask& unknown) const override {
    const BitKeys keys = numbering_.keys(rows);
    if (size_ > kMostCachedBits) {
      for (std::size_t row = 0; row < rows.count; ++row)
        __builtin_prefetch(&words_.data()[keys.keys[row] >> keys.shift], 0, 2);
    }
    kernels.probe(words_.data(), keys, rows.count, false, unknown);
  }

  void insert(Machine& machine, const Batch& rows, std::optional<Word> /*owner*/, Mask& added) override {
    machine.kernels().set_bits(words_.data(), numbering_.keys(rows), rows.count, added);
  }

 private:
  NumberProgram numbering_;
  std::uint64_t size_;
  Memory words_;
};

}  // namespace

std::unique_ptr<StateSet> make_bitset(const Numbering& numbering, Budget& budget) {
  return std::make_unique<Bitset>(numbering, budget);
}

}  // namespace river
