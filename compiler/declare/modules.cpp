// `use`: finding a module, and running it with its arguments.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "compiler/declare/declarer.h"
#include "compiler/evaluate/wording.h"
#include "stdlib/stdlib.h"

namespace river::compiling {
namespace {

namespace fs = std::filesystem;

// Asking the file system about one part of a path takes about this many steps of work.
constexpr std::int64_t kPathPartWork = 200;

// Every name that a missing module would have declared would be another error.
[[noreturn]] void cannot_use(Declarer& declarer, Diagnostic diagnostic) {
  declarer.in.fail(std::move(diagnostic), Failure::Kind::kFatal);
}

const ParsedFile* parse_module(Declarer& declarer, const std::string& key, const std::string& name,
                               Callback<std::string()> text, Span span) {
  auto& modules = declarer.puzzle.inputs.modules;
  if (!modules.contains(key)) {
    const std::string bytes = text();
    declarer.in.spend(kParsingWork * std::ssize(bytes), span);
    modules.emplace(key, std::make_shared<const ParsedFile>(parse_file(make_source(name, bytes))));
  }
  return modules.at(key).get();
}

File standard_file(Declarer& declarer, const syntax::Name& module) {
  const auto text = standard_module(module.text);
  if (!text) {
    const std::vector<std::string_view> views = standard_module_names();
    const std::vector<std::string> names(views.begin(), views.end());
    cannot_use(declarer,
               error_at(module.span, fmt::format("no standard module is called `{}`", module.text))
                   .with_label(suggestion(module.text, names))
                   .with_help(fmt::format("there are {}\nfor a file of your own, write `use \"{}.river\"`",
                                          listing(names), module.text)));
  }
  const std::string name = fmt::format("stdlib/{}.river", module.text);
  return {.parsed = parse_module(
              declarer, module.text, name, [&] { return std::string(*text); }, module.span),
          .key = module.text};
}

File own_file(Declarer& declarer, const syntax::Name& module) {
  const auto check_ending = [&](const fs::path& name, std::string label) {
    if (name.extension() == ".river") return;
    cannot_use(declarer, error_at(module.span, "`use` takes in only files whose names end in `.river`")
                             .with_label(std::move(label)));
  };
  const fs::path written = declarer.file->folder / module.text;
  declarer.in.spend(
      kPathPartWork * (2 + std::ranges::count(written.native(), '/')) + std::ssize(written.native()),
      module.span);
  const fs::path path = written.lexically_normal();
  check_ending(path, "");
  std::error_code problem;
  const fs::path real = fs::canonical(written, problem);
  if (!problem) check_ending(real, "this is a link to something else");
  std::vector<fs::path>& files = declarer.puzzle.files;
  declarer.in.charge(4 * std::ssize(files));
  if (std::ranges::find(files, path) == files.end()) files.push_back(path);

  const auto cannot_read = [&](const std::string& cause) {
    cannot_use(declarer, error_at(module.span, fmt::format("cannot read `{}`: {}", path.string(), cause)));
  };
  if (problem)
    cannot_read(problem == std::errc::no_such_file_or_directory ? "there is no such file"
                                                                : problem.message());
  const auto read = [&] {
    if (!fs::is_regular_file(real, problem)) cannot_read("it is not a file");
    std::ifstream stream(real, std::ios::binary);
    if (!stream) cannot_read(std::generic_category().message(errno));
    // One byte too many is enough for the parser to refuse it.
    std::string bytes(std::min<std::uintmax_t>(fs::file_size(real, problem), kMaxSourceBytes + 1), '\0');
    if (!stream.read(bytes.data(), std::ssize(bytes))) cannot_read("it ends too soon");
    return bytes;
  };
  return {.parsed = parse_module(declarer, real.string(), path.string(), read, module.span),
          .key = real.string(),
          .folder = declarer.file->folder / fs::path(module.text).parent_path()};
}

void check_not_in_use(Declarer& declarer, const File& module, Span span) {
  std::size_t depth = 0;
  for (const File* user = declarer.file; user != nullptr; user = user->user) {
    if (user->key == module.key) {
      cannot_use(declarer, error_at(span, fmt::format("`{}` uses itself", module.parsed->source->name())));
    }
    if (++depth > kMaxUseDepth) {
      cannot_use(declarer, error_at(span, fmt::format("modules use one another past the limit of {} levels",
                                                      kMaxUseDepth)));
    }
  }
}

std::vector<Override> arguments_for(Declarer& declarer, const File& module, const syntax::Use& use) {
  std::vector<std::string> params;
  params.reserve(module.params.size());
  for (const syntax::Name* param : module.params) params.push_back(param->text);
  std::vector<Override> arguments;
  for (const auto& [name, value] : use.arguments) {
    declarer.in.spend(std::ssize(params), name.span);
    if (std::ranges::find(params, name.text) == params.end()) {
      cannot_use(declarer, unknown_param("`" + use.module.text + "`", name.text, name.span, params));
    }
    if (std::ranges::find(arguments, name.text, &Override::name) != arguments.end()) {
      cannot_use(declarer, error_at(name.span, fmt::format("`{}` is given twice", name.text)));
    }
    try {
      arguments.push_back({name.text, value->span, evaluate(declarer.in, *value)});
    } catch (Failure& failure) {
      if (failure.kind == Failure::Kind::kEcho) throw GiveUp();
      if (failure.kind != Failure::Kind::kTooMuchWork) failure.kind = Failure::Kind::kFatal;
      throw;
    }
  }
  return arguments;
}

}  // namespace

void use_module(Declarer& declarer, const syntax::Use& use, Span span) {
  File module = use.is_path ? own_file(declarer, use.module) : standard_file(declarer, use.module);
  if (!module.parsed->ok()) {
    for (Diagnostic error : module.parsed->errors) {
      declarer.errors.add(Failure(error.with_note("in the module that this line uses", span)),
                          declarer.now().time);
    }
    throw GiveUp();
  }
  check_not_in_use(declarer, module, span);
  declarer.in.spend(std::ssize(module.parsed->source->text()) / 4, span);
  module.params = params_in(module.parsed->tree);
  module.arguments = arguments_for(declarer, module, use);

  File& user = *declarer.file;
  if (!declarer.scope->modules.empty() || declarer.scope->kind != Scope::Kind::kFile) user.adds_moves = true;
  const Replaceable result = declarer.run_file(module, span);
  if (result.title) user.inherited.title = result.title;
  if (result.show) user.inherited.show = result.show;
  user.inherited.goals.insert(user.inherited.goals.end(), result.goals.begin(), result.goals.end());
  user.inherited.estimates = result.estimates;
}

}  // namespace river::compiling
