// Reads a probe's report without knowing its maker. The lines are first turned into fields, each a value with
// the label that stands before it or at the head of its column. The verdict is then taken from the fields
// that are labelled as a result. A PASS is believed only if nothing anywhere in the report speaks against it.

#include "formats/probes/probe_report.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/probes/report_words.h"
#include "formats/table/cell_times.h"
#include "formats/table/cell_values.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace ferrule::formats {
namespace {

struct ReportField {
    ReportLabel label = ReportLabel::None;
    std::string name;
    std::string value;
    int line = 0;
    std::string plug; ///< In a table, the row's cable and end.
};

using ReportFields = std::vector<ReportField>;

bool isResult(ReportLabel label) {
    return label == ReportLabel::Result || label == ReportLabel::PartResult;
}

/// Tells "Cable, End, Result" from the pairs of "Cable, C7, Result, PASS", where no two labels are neighbors.
bool isTableHeader(const ReportLine& line, const ReportLine& next) {
    const auto isLabel = [](const std::string& it) { return reportLabelOf(it) != ReportLabel::None; };
    const auto isPair = [](const std::string& it) { return it.ends_with(':') || verdictWordIn(it); };
    if (line.size() < 2 || next.size() != line.size() || std::ranges::any_of(line, isPair)) {
        return false;
    }
    for (std::size_t column = 0; column < line.size(); ++column) {
        const bool headsVerdict = isResult(reportLabelOf(line[column])) && verdictWordIn(next[column]);
        if (headsVerdict || (column > 0 && isLabel(line[column - 1]) && isLabel(line[column]))) {
            return true;
        }
    }
    return false;
}

/// A table may be followed by lines of the same width that are not its rows, such as "Overall, FAIL".
bool isRowUnder(const ReportLine& header, const ReportLine& line) {
    return line.size() == header.size() &&
           std::ranges::none_of(line, [](const std::string& it) { return isResult(reportLabelOf(it)); });
}

void addTableRow(const ReportLine& header, const ReportLine& row, int line, ReportFields& fields) {
    std::vector<ReportLabel> labels;
    std::ranges::transform(header, std::back_inserter(labels), reportLabelOf);
    const bool isOfPart = std::ranges::count(labels, ReportLabel::Part) > 0;
    std::string plug;
    for (std::size_t column = 0; column < row.size(); ++column) {
        if (labels[column] == ReportLabel::End || squeezed(header[column]).starts_with("cable")) {
            plug += row[column] + "\n";
        }
    }
    for (std::size_t column = 0; column < row.size(); ++column) {
        const bool isPartResult = isOfPart && labels[column] == ReportLabel::Result;
        fields.push_back({isPartResult ? ReportLabel::PartResult : labels[column], header[column],
                          row[column], line, plug});
    }
}

/// Splits "Result: PASS" and "Result PASS" into the label and the value.
ReportLine withLabelsApart(const ReportLine& line) {
    ReportLine cells;
    for (const auto& cell : line) {
        auto cut = cell.find_first_of(":=");
        if (const auto space = cell.rfind(' ');
            cut == std::string::npos && space != std::string::npos && verdictWordIn(cell.substr(space))) {
            cut = space;
        }
        // The colon of a time is no label's.
        const bool isLabelled = cut != std::string::npos && cut > 0 && !isResult(reportLabelOf(cell)) &&
                                (cell[cut - 1] < '0' || cell[cut - 1] > '9');
        if (isLabelled && cut + 1 < cell.size()) {
            cells.push_back(trimmed(cell.substr(0, cut)) + ":");
            cells.push_back(trimmed(cell.substr(cut + 1)));
        } else if (!cell.empty()) {
            cells.push_back(cell);
        }
    }
    return cells;
}

void addPairs(const ReportLine& line, int number, ReportFields& fields) {
    const auto cells = withLabelsApart(line);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const auto label = reportLabelOf(cells[index]);
        const bool isLabel = label != ReportLabel::None || cells[index].ends_with(':');
        const bool hasValue = index + 1 < cells.size() && !cells[index + 1].ends_with(':') &&
                              !isResult(reportLabelOf(cells[index + 1]));
        if (hasValue && (isLabel || cells.size() == 2)) {
            fields.push_back({label, cells[index], cells[index + 1], number});
            ++index;
        } else if (cells.size() == 1 && verdictWordIn(cells[index])) {
            // A verdict alone on its line is a banner, unless it is the value of a label above it.
            const bool isUnderLabel = !fields.empty() && fields.back().value.ends_with(':') &&
                                      !isResult(reportLabelOf(fields.back().value));
            fields.push_back(
                {isUnderLabel ? ReportLabel::None : ReportLabel::Result, {}, cells[index], number});
        } else {
            fields.push_back({ReportLabel::None, {}, cells[index], number});
        }
    }
}

ReportFields fieldsIn(const std::vector<ReportLine>& lines) {
    ReportFields fields;
    const ReportLine* header = nullptr;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const auto& line = lines[index];
        const int number = static_cast<int>(index) + 1;
        if (index + 1 < lines.size() && isTableHeader(line, lines[index + 1])) {
            header = &line;
        } else if (header != nullptr && isRowUnder(*header, line)) {
            addTableRow(*header, line, number, fields);
        } else {
            header = nullptr;
            addPairs(line, number, fields);
        }
    }
    return fields;
}

bool isNothing(const std::string& value) {
    const auto word = squeezed(value);
    return word == "0" || word == "no" || word == "false" || word == "none";
}

/// "Failed fibers: 0" speaks of no failure, and "Passed: false" does.
bool tellsOfFailure(const ReportField& field) {
    const bool deniesPass = squeezed(field.name).find("pass") != std::string::npos && isNothing(field.value);
    return deniesPass || speaksOfFailure(field.value) ||
           (speaksOfFailure(field.name) && !isNothing(field.value));
}

/// What all the results of one kind say together.
struct StatedResults {
    bool pass = false;
    bool fail = false;
    bool other = false;

    StatedResults(std::span<const ReportField> fields, ReportLabel label) {
        for (const auto& field : fields) {
            if (field.label == label) {
                const auto verdict = verdictWordIn(field.value);
                pass = pass || verdict == Verdict::Pass;
                fail = fail || verdict == Verdict::Fail;
                other = other || !verdict;
            }
        }
    }
};

void takeVerdict(std::span<const ReportField> fields, PlugReport& report) {
    const StatedResults whole(fields, ReportLabel::Result);
    const StatedResults parts(fields, ReportLabel::PartResult);
    const auto trouble = std::ranges::find_if(fields, [](const ReportField& it) {
        return speaksOfTrouble(it.value) || (speaksOfTrouble(it.name) && !isNothing(it.value));
    });
    report.mentionsFail = std::ranges::any_of(fields, tellsOfFailure);
    if (!whole.pass && (whole.fail || parts.fail)) {
        report.verdict = Verdict::Fail;
    } else if (!whole.pass && !parts.pass) {
        report.doubt = say("it states no verdict in words");
    } else if (report.mentionsFail) {
        report.doubt = say("it speaks of both PASS and FAIL");
    } else if (whole.other || (!whole.pass && parts.other)) {
        report.doubt = say("one of its results is neither PASS nor FAIL");
    } else if (trouble != fields.end()) {
        report.doubt = say("it says that something was not in order");
    } else {
        report.verdict = Verdict::Pass;
    }
}

PlugReport plugReportOf(std::span<const ReportField> fields) {
    constexpr std::size_t mostIds = 50;
    PlugReport report;
    takeVerdict(fields, report);
    std::set<std::string> ends;
    for (const auto& field : fields) {
        if (!isName(field.value)) {
            continue;
        }
        if (field.label == ReportLabel::Id && report.ids.size() < mostIds &&
            std::ranges::count(report.ids, field.value) == 0) {
            report.ids.push_back(field.value);
        } else if (field.label == ReportLabel::End) {
            ends.insert(endNameIn(field.value));
        } else if (field.label == ReportLabel::Date && !report.takenS) {
            // A day alone does not tell two attempts apart.
            constexpr int minuteS = 60;
            const auto time = parseTestTime(field.value, DateOrder::NotKnown);
            report.takenS = time && time->stepS <= minuteS ? std::optional(time->seconds) : std::nullopt;
        }
    }
    ends.erase("");
    report.end = ends.size() == 1 ? *ends.begin() : "";
    return report;
}

std::vector<PlugReport> plugsIn(const ReportFields& fields) {
    std::map<std::string, ReportFields> byPlug;
    ReportFields ofAll;
    for (const auto& field : fields) {
        if (field.plug.empty()) {
            ofAll.push_back(field);
        } else {
            byPlug[field.plug].push_back(field);
        }
    }
    std::vector<PlugReport> plugs;
    if (byPlug.size() < 2) {
        return plugs;
    }
    const auto heading = plugReportOf(ofAll);
    for (const auto& entry : byPlug) {
        auto& plug = plugs.emplace_back(plugReportOf(entry.second));
        plug.row = entry.second.front().line;
        if (plug.ids.empty()) {
            plug.ids = heading.ids;
        }
    }
    std::ranges::sort(plugs, {}, &PlugReport::row);
    // A FAIL that no row accounts for may be of any of the plugs.
    if (heading.mentionsFail && std::ranges::none_of(plugs, &PlugReport::mentionsFail)) {
        return {};
    }
    return plugs;
}

} // namespace

ProbeReport readProbeReport(std::string_view file) {
    const auto lines = linesOfReport(file);
    if (!lines) {
        return {{.doubt = lines.error().message}};
    }
    const auto fields = fieldsIn(*lines);
    const auto anyText = [&](bool (*speaks)(std::string_view)) {
        return std::ranges::any_of(*lines,
                                   [&](const ReportLine& it) { return std::ranges::any_of(it, speaks); });
    };
    const bool isOfEndface = anyText(speaksOfEndface);
    return {plugReportOf(fields), isOfEndface, !isOfEndface && anyText(speaksOfOtherTest), plugsIn(fields)};
}

} // namespace ferrule::formats
