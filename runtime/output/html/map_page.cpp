#include "runtime/output/html/map_page.h"

#include <ostream>
#include <string>
#include <string_view>

#include "runtime/output/html/page_data.h"
#include "runtime/output/screen/line.h"

namespace river::output {
namespace {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

// The first is the HTML.
constexpr PageFile kPageFiles[] = {
#include "page_files.inc"
};

// A `<` in the puzzle's text could end the script element that holds it.
void write_inert(std::ostream& out, std::string_view json) {
  for (std::size_t stop = json.find('<'); stop != std::string_view::npos; stop = json.find('<')) {
    out << json.substr(0, stop) << "\\u003c";
    json.remove_prefix(stop + 1);
  }
  out << json;
}

// The file that this line of the HTML refers to.
const PageFile* file_named_in(std::string_view line) {
  for (const PageFile& file : kPageFiles) {
    if (line.find("/" + std::string(file.name) + '"') != std::string_view::npos) return &file;
  }
  return nullptr;
}

}  // namespace

void write_map_page(std::ostream& out, const Model& model, const StateMap& map) {
  const std::string json = page_json(model, map);
  for (std::string_view html = kPageFiles[0].text; !html.empty();) {
    const std::string_view line = take_line(html);
    if (const PageFile* file = file_named_in(line)) {
      const std::string_view tag = file->name.ends_with(".css") ? "style" : "script";
      out << '<' << tag << ">\n" << file->text << "</" << tag << ">\n";
    } else if (line.ends_with("<!-- the puzzle -->")) {
      out << R"(<script id="puzzle" type="application/json">)";
      write_inert(out, json);
      out << "</script>\n";
    } else {
      out << line << '\n';
    }
  }
}

}  // namespace river::output
