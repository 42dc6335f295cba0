#include "runtime/kernels/kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

// Highway compiles the rest of this file once for each target. These three and the baseline are enough.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_SCALAR))
// The baseline is plain numbers under every compiler, as it is under GCC 12, and not emulated vectors.
#undef HWY_BROKEN_EMU128
#define HWY_BROKEN_EMU128 1
// Its assertions, which are on in an unoptimised build, would need its library, and river links none.
#undef HWY_IS_DEBUG_BUILD
#define HWY_IS_DEBUG_BUILD 0
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/kernels/hash_kernel.h"
#include "runtime/kernels/instruction_kernels.h"
#include "runtime/kernels/rank_kernel.h"
#include "runtime/kernels/row_kernels.h"

HWY_BEFORE_NAMESPACE();
namespace river::HWY_NAMESPACE {
// Highway's table of targets lives in its library, so this one is filled in by hand.
void describe_kernels(Kernels& kernels) {
  kernels = {hwy::TargetName(HWY_TARGET),
             {logic<Code::kAnd>,
              logic<Code::kOr>,
              logic<Code::kAndNot>,
              logic<Code::kNot>,
              equal,
              less,
              test,
              bit,
              arithmetic<Code::kAdd>,
              arithmetic<Code::kSub>,
              arithmetic<Code::kMul>,
              arithmetic<Code::kMin>,
              arithmetic<Code::kMax>,
              arithmetic<Code::kMinUnsigned>,
              count_masked,
              splice,
              gather,
              small_table,
              nibble_table,
              ranking::rank_permutations,
              arithmetic<Code::kCopy>,
              choose,
              count,
              widen,
              half,
              wide,
              wide_compare,
              wide_choose,
              wide_gather},
             select_rows,
             compress_rows,
             edit_rows,
             probe_rows,
             set_bits,
             count_bits,
             rank_bits,
             hashing::probe_table<false>,
             hashing::probe_table<true>,
             mark_at_most,
             route_rows};
}

}  // namespace river::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace river {

const std::vector<Kernels>& available_kernels() {
  static const std::vector<Kernels> all = [] {
    std::vector<Kernels> found;
    const auto add = [&](void (*describe)(Kernels&), bool supported) {
      if (supported && describe != nullptr && describe != &HWY_STATIC_DISPATCH(describe_kernels)) {
        describe(found.emplace_back());
      }
    };
#if HWY_ARCH_X86
    const bool sse4 =
        __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
    const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                      __builtin_cpu_supports("fma");
    const bool avx3 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    add(HWY_CHOOSE_AVX3(describe_kernels), avx3);
    add(HWY_CHOOSE_AVX2(describe_kernels), avx2);
    add(HWY_CHOOSE_SSE4(describe_kernels), sse4);
#endif
    HWY_STATIC_DISPATCH(describe_kernels)(found.emplace_back());
    return found;
  }();
  return all;
}

const Kernels& kernels_named(std::string_view name) {
  const std::vector<Kernels>& all = available_kernels();
  const auto found = name.empty() ? all.begin() : std::ranges::find(all, name, &Kernels::name);
  if (found == all.end())
    throw std::invalid_argument("this machine has no vector target " + std::string(name));
  return *found;
}

}  // namespace river
#endif
