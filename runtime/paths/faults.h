#pragma once

#include "runtime/search/explorer.h"

namespace river {

// After a BatchFault in the last layer of an Explorer that keeps its layers, throws the FaultError of the
// least state that faults, so that the report is the same on every run.
[[noreturn]] void report_fault(Engine& engine, const Explorer& explorer);

}  // namespace river
