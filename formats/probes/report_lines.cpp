#include "formats/probes/report_lines.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/table/cell_values.h"
#include "formats/table/csv.h"
#include "formats/table/letters.h"
#include "formats/table/text_encoding.h"

#include <fmt/core.h>
#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <poppler-document.h>
#include <poppler-page.h>

#include <algorithm>
#include <memory>
#include <mutex>

namespace ferrule::formats {
namespace {

using Lines = std::vector<ReportLine>;
using XmlDocument = std::unique_ptr<xmlDoc, void (*)(xmlDoc*)>;

constexpr std::size_t largestReport = std::size_t{16} << 20U;
constexpr int mostReportPages = 100;
constexpr int mostReportLines = 20'000;
constexpr int deepestElement = 100;

/// In XML, this is put before the name of a field that is about one fiber or zone.
constexpr std::string_view partPrefix = "part ";

/// Both libraries keep some state for the whole program.
void setUpLibraries() {
    static std::once_flag once;
    std::call_once(once, [] {
        xmlInitParser();
        poppler::set_debug_error_function([](const std::string&, void*) {}, nullptr);
    });
}

void addLine(ReportLine line, Lines& lines) {
    if (std::ranges::all_of(line, &std::string::empty)) {
        return;
    }
    if (std::ssize(lines) >= mostReportLines) {
        throw Failure(say("it has more than the limit of {} lines", mostReportLines));
    }
    lines.push_back(std::move(line));
}

/// In laid-out text, two spaces or more set the columns apart.
void addLaidOutText(std::string_view text, Lines& lines) {
    ReportLine line;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        const bool endsLine = at == text.size() || text[at] == '\n' || text[at] == '\f';
        if (!endsLine && text.substr(at, 2) != "  ") {
            continue;
        }
        if (auto cell = trimmed(text.substr(start, at - start)); !cell.empty()) {
            line.push_back(std::move(cell));
        }
        start = at + 1;
        if (endsLine) {
            addLine(std::exchange(line, {}), lines);
        }
    }
}

Lines linesOfPdf(std::string_view file) {
    // Poppler shows what it can of a file that is cut off, and the page with the FAIL may be the one missing.
    constexpr std::size_t trailerBytes = 1024;
    const bool isWhole =
        file.find("%%EOF", file.size() - std::min(file.size(), trailerBytes)) != std::string_view::npos;
    const std::unique_ptr<poppler::document> document(
        isWhole ? poppler::document::load_from_raw_data(file.data(), static_cast<int>(file.size()))
                : nullptr);
    if (!document) {
        throw Failure(say("the PDF file is cut off or damaged"));
    }
    if (document->is_locked()) {
        throw Failure(say("the PDF file needs a password"));
    }
    if (document->pages() > mostReportPages) {
        throw Failure(say("it has more than the limit of {} pages", mostReportPages));
    }
    Lines lines;
    for (int index = 0; index < document->pages(); ++index) {
        const std::unique_ptr<poppler::page> page(document->create_page(index));
        if (!page) {
            throw Failure(say("page {} of the PDF file is damaged", index + 1));
        }
        const auto text = page->text({}, poppler::page::physical_layout).to_utf8();
        addLaidOutText({text.data(), text.size()}, lines);
    }
    return lines;
}

std::string textOf(const xmlChar* text) {
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::string valueOf(const xmlAttr& attribute) {
    return attribute.children == nullptr ? "" : trimmed(textOf(attribute.children->content));
}

void checkDepth(int depth) {
    if (depth > deepestElement) {
        throw Failure(say("it is nested deeper than {} levels", deepestElement));
    }
}

/// Gathers a page's text as a browser would lay it out. Text that a style sheet hides is gathered too.
class HtmlText {
public:
    Lines of(const xmlNode* root) {
        visit(root, 0);
        endLine();
        std::ranges::move(images_, std::back_inserter(lines_));
        return std::move(lines_);
    }

private:
    void visit(const xmlNode* first, int depth) {
        checkDepth(depth);
        for (const auto* node = first; node != nullptr; node = node->next) {
            if (node->type == XML_TEXT_NODE) {
                cell_ += textOf(node->content);
            } else if (node->type == XML_ELEMENT_NODE) {
                visitElement(*node, depth);
            }
        }
    }

    void visitElement(const xmlNode& node, int depth) {
        const auto name = textOf(node.name);
        if (isAmong(name, {"script", "style"})) {
            return;
        }
        if (name == "img") {
            addImage(node);
        } else if (isAmong(name, {"td", "th"})) {
            const bool wasInCell = std::exchange(isInCell_, true);
            endCell(false);
            visit(node.children, depth + 1);
            endCell(true);
            isInCell_ = wasInCell;
        } else if (isAmong(name,
                           {"a", "b", "i", "u", "em", "strong", "span", "font", "label", "sup", "sub"})) {
            visit(node.children, depth + 1);
        } else if (isInCell_ && name != "tr") {
            cell_ += ' ';
            visit(node.children, depth + 1);
            cell_ += ' ';
        } else {
            endLine();
            visit(node.children, depth + 1);
            endLine();
        }
    }

    /// A verdict may be shown as an icon, which only its description or its file's name gives away.
    void addImage(const xmlNode& node) {
        for (const auto* attribute = node.properties; attribute != nullptr; attribute = attribute->next) {
            const auto name = textOf(attribute->name);
            const auto value = valueOf(*attribute);
            if (name == "alt") {
                cell_ += " " + value + " ";
            } else if (name == "src" && !value.starts_with("data:")) {
                addLine({"image " + value}, images_);
            }
        }
    }

    void endCell(bool evenIfEmpty) {
        if (auto text = trimmed(onOneLine(std::exchange(cell_, {}))); evenIfEmpty || !text.empty()) {
            line_.push_back(std::move(text));
        }
    }

    void endLine() {
        endCell(false);
        addLine(std::exchange(line_, {}), lines_);
    }

    Lines lines_;
    Lines images_; ///< The names of the page's pictures, which come last so that they break up no table.
    ReportLine line_;
    std::string cell_;
    bool isInCell_ = false;
};

Lines linesOfHtml(const std::string& text, const std::string& lower) {
    const bool opensPage = lower.find("<html") != std::string::npos;
    if (opensPage && lower.find("</html") == std::string::npos && lower.find("</body") == std::string::npos) {
        throw Failure(say("the HTML file is cut off"));
    }
    constexpr int options = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                            HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC;
    const XmlDocument document(
        htmlReadMemory(text.data(), static_cast<int>(text.size()), nullptr, "UTF-8", options), xmlFreeDoc);
    if (!document) {
        throw Failure(say("the HTML file is damaged"));
    }
    return HtmlText().of(document->children);
}

bool isAboutPart(const std::string& element) {
    auto name = squeezed(element);
    name.erase(name.find_last_not_of("0123456789") + 1);
    return name.starts_with("zone") || isAmong(name, {"fiber", "fibre", "channel", "fibers", "fibres"});
}

void addXmlFields(const xmlNode& element, bool isInPart, int depth, Lines& lines) {
    checkDepth(depth);
    const auto name = textOf(element.name);
    isInPart = isInPart || (depth > 0 && isAboutPart(name));
    const std::string prefix(isInPart ? partPrefix : "");
    for (const auto* attribute = element.properties; attribute != nullptr; attribute = attribute->next) {
        // Such an attribute is named by its element, as in <Cable id="C7"> and <Result value="Pass">.
        auto field = textOf(attribute->name);
        if (isAmong(lowerCase(field), {"id", "name", "value"})) {
            field = lowerCase(field) == "value" ? name : fmt::format("{} {}", name, field);
        }
        addLine({prefix + field + ":", valueOf(*attribute)}, lines);
    }
    std::string text;
    for (const auto* child = element.children; child != nullptr; child = child->next) {
        if (child->type == XML_ELEMENT_NODE) {
            addXmlFields(*child, isInPart, depth + 1, lines);
        } else if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE) {
            text += textOf(child->content);
        } else if (child->type == XML_ENTITY_REF_NODE) {
            throw Failure(say("its XML has entities of its own, which are not read"));
        }
    }
    const bool isEmpty = element.children == nullptr && element.properties == nullptr;
    if (isEmpty || !trimmed(text).empty()) {
        addLine({prefix + name + ":", trimmed(text)}, lines);
    }
}

Lines linesOfXml(const std::string& text) {
    constexpr int options = XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_NONET | XML_PARSE_IGNORE_ENC;
    const XmlDocument document(
        xmlReadMemory(text.data(), static_cast<int>(text.size()), nullptr, "UTF-8", options), xmlFreeDoc);
    const auto* root = document ? xmlDocGetRootElement(document.get()) : nullptr;
    if (root == nullptr) {
        throw Failure(say("the XML file is cut off or damaged"));
    }
    Lines lines;
    addXmlFields(*root, false, 0, lines);
    return lines;
}

Lines linesOfCsv(const std::string& text) {
    // Commas also serve as decimal marks, so the separator is the one that the most lines have.
    const auto linesWith = [&](char separator) {
        int count = 0;
        for (auto at = text.find(separator); at != std::string::npos;
             at = text.find(separator, text.find('\n', at))) {
            ++count;
        }
        return count;
    };
    const char separator = std::ranges::max({';', '\t', ','}, {}, linesWith);
    Lines lines;
    if (linesWith(separator) == 0) {
        addLaidOutText(text, lines);
        return lines;
    }
    for (auto& row : splitCsv(text, separator, mostRows).orThrow()) {
        row.cells.resize(std::max(row.cells.size(), row.writtenWidth));
        addLine(std::move(row.cells), lines);
    }
    return lines;
}

Lines linesOfText(std::string_view file) {
    const auto text = trimmed(decodeText(file).orThrow().utf8);
    if (!text.starts_with('<')) {
        return linesOfCsv(text);
    }
    const auto lower = lowerCase(text);
    const auto has = [&](const char* tag) { return lower.find(tag) != std::string::npos; };
    const bool isHtml =
        has("<html") || has("<!doctype html") ||
        (!lower.starts_with("<?xml") && (has("<body") || has("<td") || has("<div") || has("<p>")));
    return isHtml ? linesOfHtml(text, lower) : linesOfXml(text);
}

} // namespace

Result<std::vector<ReportLine>> linesOfReport(std::string_view file) {
    if (file.size() > largestReport) {
        return Error{say("it is over the limit of {} MB", largestReport >> 20U)};
    }
    setUpLibraries();
    try {
        return file.starts_with("%PDF") ? linesOfPdf(file) : linesOfText(file);
    } catch (const Failure& failure) {
        return Error{failure.what()};
    }
}

} // namespace ferrule::formats
