#include "runtime/batch/program.h"

namespace river {
namespace {

constexpr std::array<std::size_t, kScratchAreas> kColumnBytes{sizeof(Mask), kStride * sizeof(Word),
                                                              kStride * sizeof(std::int64_t)};
constexpr std::uint32_t kNarrowStep = kGroup * sizeof(Word);
constexpr std::array<std::uint32_t, 6> kGroupBytes{kGroup / 8, kNarrowStep, 2 * kNarrowStep,
                                                   0,          kNarrowStep, kNarrowStep};

}  // namespace

void Machine::start(const Program& program, const Batch& input) {
  for (std::size_t area = 0; area < kScratchAreas; ++area) {
    if (program.scratch[area] <= room_[area]) continue;
    scratch_[area] = Lines(program.scratch[area] * kColumnBytes[area]);
    room_[area] = program.scratch[area];
    regions_[area] = {scratch_[area].data(), kColumnBytes[area]};
  }
  // Constants are only ever read; one kind of pointer keeps `address` simple.
  auto* data = reinterpret_cast<std::byte*>(const_cast<Program::Block*>(program.data.data()));
  regions_[static_cast<std::size_t>(Area::kConstant)] = {data, sizeof(Program::Block)};
  regions_[static_cast<std::size_t>(Area::kInput)] = {reinterpret_cast<std::byte*>(input.data),
                                                      input.stride * sizeof(Word)};
  program_ = &program;
  rows_ = input.count;
  next_instruction_ = 0;
  next_stop_ = 0;
}

const Program::Stop& Machine::resume(const Batch& output) {
  regions_[static_cast<std::size_t>(Area::kOutput)] = {reinterpret_cast<std::byte*>(output.data),
                                                       output.stride * sizeof(Word)};
  const Program::Stop& stop = program_->stops[next_stop_++];
  Arguments arguments;
  arguments.groups = static_cast<std::uint32_t>((rows_ + kGroup - 1) / kGroup);
  const Instruction* const end = program_->instructions.data() + stop.end;
  for (const Instruction* next = program_->instructions.data() + next_instruction_; next != end; ++next) {
    arguments.out = address(next->out);
#pragma GCC unroll 3
    for (std::size_t i = 0; i < 3; ++i) {
      arguments.in[i] = address(next->in[i]);
      arguments.step[i] = kGroupBytes[static_cast<std::size_t>(next->in[i].area)];
    }
    arguments.x = next->x;
    arguments.y = next->y;
    arguments.table = program_->data.data() + next->table;
    kernels_->run[static_cast<std::size_t>(next->code)](arguments);
  }
  next_instruction_ = stop.end;
  return stop;
}

}  // namespace river
