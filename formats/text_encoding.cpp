#include "formats/text_encoding.h"

#include "core/text.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>

namespace ferrule::formats {
namespace {

Result<std::string> converted(std::string input, const char* encoding) {
    auto* converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return Error{fmt::format("this system cannot read {} text; save the file as UTF-8", encoding)};
    }
    std::string output(3 * input.size(), '\0');
    char* from = input.data();
    char* to = output.data();
    std::size_t unread = input.size();
    std::size_t room = output.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    output.resize(output.size() - room);
    if (unread > 0) {
        return Error{fmt::format("line {}: not readable as {} text; save the file as UTF-8",
                                 std::ranges::count(output, '\n') + 1, encoding)};
    }
    return output;
}

Result<std::string> decoded(std::string_view file) {
    const bool zeroFirst = file.size() > 3 && file[0] == '\0' && file[1] != '\0' && file[2] == '\0';
    const bool zeroSecond = file.size() > 3 && file[0] != '\0' && file[1] == '\0' && file[3] == '\0';
    if (file.starts_with("\xFF\xFE") || zeroSecond) {
        return converted(std::string(file), "UTF-16LE");
    }
    if (file.starts_with("\xFE\xFF") || zeroFirst) {
        return converted(std::string(file), "UTF-16BE");
    }
    if (file.find('\0') != std::string_view::npos) {
        return Error{"not a text file"};
    }
    return isUtf8(file) ? std::string(file) : converted(std::string(file), "WINDOWS-1252");
}

} // namespace

Result<std::string> asUtf8(std::string_view file) {
    auto text = decoded(file);
    constexpr std::string_view byteOrderMark = "\uFEFF";
    while (text && text->starts_with(byteOrderMark)) {
        text->erase(0, byteOrderMark.size());
    }
    return text;
}

} // namespace ferrule::formats
