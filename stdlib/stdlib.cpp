#include "stdlib/stdlib.h"

namespace river {
namespace {

struct Module {
  std::string_view file_name;
  std::string_view text;

  std::string_view name() const { return file_name.substr(0, file_name.rfind('.')); }
};

constexpr Module kModules[] = {
#include "modules.inc"
};

}  // namespace

std::optional<std::string_view> standard_module(std::string_view name) {
  for (const Module& module : kModules) {
    if (module.name() == name) return module.text;
  }
  return std::nullopt;
}

std::vector<std::string_view> standard_module_names() {
  std::vector<std::string_view> names;
  for (const Module& module : kModules) names.push_back(module.name());
  return names;
}

}  // namespace river
