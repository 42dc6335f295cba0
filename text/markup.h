// What word processors, web pages and chats put around plain text.
#pragma once

#include <string_view>

namespace river {

// "RTF", "HTML" or "XML" for a document that opens as one does, and otherwise nothing.
std::string_view markup_format(std::string_view text);

// Whether the line opens or closes a block of code in Markdown.
bool is_code_fence(std::string_view line);

}  // namespace river
