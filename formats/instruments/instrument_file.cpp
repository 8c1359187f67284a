#include "formats/instruments/instrument_file.h"

#include "core/say.h"
#include "formats/fabric/fabric_file.h"
#include "formats/instruments/loose_lines.h"
#include "formats/plans/schedule_columns.h"
#include "formats/table/text_encoding.h"

#include <fmt/core.h>

#include <algorithm>

namespace ferrule::formats {
namespace {

template <typename Kind>
Result<InstrumentFile> asFile(Result<Kind> read) {
    return read ? Result<InstrumentFile>(std::move(*read)) : read.error();
}

int mostFieldsIn(const TableNotes& notes) {
    int most = 0;
    for (const auto& layout : notes.layouts) {
        most = std::max(most, layout.header.fieldCount());
    }
    return most;
}

/// Whether the table really holds test results. A polarity column alone is not enough if the table looks like
/// a schedule.
bool measuresAnything(const LossTable& loss) {
    return std::ranges::any_of(loss.layouts, [](const Layout& it) {
        const auto& header = it.header;
        const bool hasLoss = std::ranges::any_of(
            header.columns, [](const Column& column) { return column.field.starts_with("Loss"); });
        auto asSchedule = header.columns;
        std::ranges::for_each(asSchedule, [](Column& column) { column.field.clear(); });
        scheduleVocabulary().name(asSchedule);
        return header.fieldCount() > 1 && (hasLoss || header["Arrives at"] != nullptr ||
                                           (header["Polarity"] != nullptr &&
                                            std::ranges::count(asSchedule, "B Port", &Column::field) == 0));
    });
}

/// What may be a test's readings in a sheet that was not read: a second table, and the unrecognized columns
/// that hold numbers beside some of a test's columns.
std::vector<std::string> unreadIn(const Layout& layout) {
    std::vector<std::string> names;
    if (layout.header.rowOfTableAbove > 0) {
        addUnread(names, placeOfRow(layout.header.rowOfTableAbove, layout.sheet));
    }
    for (const auto& column : layout.header.columns) {
        const bool hasNumber =
            column.index < layout.firstRow.size() && looksLikeReading(layout.firstRow[column.index]);
        if (layout.header.fieldCount() > 1 && column.field.empty() && hasNumber &&
            !isOrdinaryName(column.title)) {
            addUnread(names, nameOf(column));
        }
    }
    return names;
}

/// A workbook's other sheets may hold tests too, under headers that were not understood.
void addUnreadSheets(TableNotes& content) {
    for (const auto& layout : content.layouts) {
        if (!layout.sheet.empty() && !layout.header.trouble.empty() &&
            layout.skipped == layout.header.trouble && !unreadIn(layout).empty()) {
            content.unreadSheets.push_back(say("sheet {}", layout.sheet));
        }
    }
}

/// `text` is the file's content as UTF-8, and is empty for a workbook.
Result<InstrumentFile> readTables(std::string_view file, std::string_view text, const TableChoice& choice) {
    const auto book = Book::open(file, {&lossVocabulary(), &fabricVocabulary()}, choice);
    if (!book && isZip(file)) {
        return book.error();
    }
    if (!book) {
        // An unclosed quote is an error in a table but not in prose. Read the text before it to tell which
        // this is.
        const auto start =
            text.substr(0, std::min(text.find_last_of('\n', text.find('"')), std::size_t{4096}));
        if (start.size() < text.size()) {
            const auto asTable = readTables(start, start, choice);
            if (!asTable || !std::holds_alternative<OtherFile>(*asTable)) {
                return book.error();
            }
        }
        return InstrumentFile(OtherFile{book.error().message});
    }
    auto loss = readLossTable(*book, choice);
    auto fabric = readFabricTable(*book, choice);
    const bool isLoss = measuresAnything(loss);
    if (fabric.trouble.empty() && (!isLoss || mostFieldsIn(fabric) > mostFieldsIn(loss))) {
        addUnreadSheets(fabric);
        return InstrumentFile(std::move(fabric));
    }
    if (isLoss) {
        addUnreadSheets(loss);
        return InstrumentFile(std::move(loss));
    }
    auto& nearer = mostFieldsIn(fabric) > mostFieldsIn(loss) ? static_cast<TableNotes&>(fabric) : loss;
    if (!choice.corrections.empty() || !choice.sheet.empty()) {
        if (&nearer == &fabric) {
            return InstrumentFile(std::move(fabric));
        }
        return InstrumentFile(std::move(loss));
    }
    OtherFile other{mostFieldsIn(nearer) > 1 ? nearer.trouble : "", std::move(nearer.layouts)};
    for (const auto& layout : other.why.empty() ? std::vector<Layout>{} : other.layouts) {
        for (const auto& name : unreadIn(layout)) {
            addUnread(other.unread, name);
        }
    }
    return InstrumentFile(std::move(other));
}

/// Reports the first line that says FAIL as unread, so that a file that cannot be judged does not hide a
/// failure.
void addFailingLine(std::string_view text, OtherFile& other) {
    int number = 1;
    for (std::size_t start = 0; start < text.size(); ++number) {
        const auto end = std::min(text.find('\n', start), text.size());
        const auto line = text.substr(start, end - start);
        if (mentions(line, {"FAIL", "Fail", "fail"}) && saysFail(line)) {
            addUnread(other.unread, say("row {}, which says FAIL", number));
            return;
        }
        start = end + 1;
    }
}

} // namespace

Result<InstrumentFile> readInstrumentFile(std::string_view file, const TableChoice& choice) {
    if (file.empty()) {
        return Error{say("the file is empty")};
    }
    if (looksLikeSor(file)) {
        return file.size() > largestTrace
                   ? Error{say("OTDR trace: it is over the limit of {} MB", largestTrace >> 20U)}
                   : asFile(readSor(file));
    }
    if (file.starts_with("%PDF") || file.size() > largestTableFile) {
        return InstrumentFile(OtherFile{});
    }
    if (isZip(file)) {
        return readTables(file, {}, choice);
    }
    const auto text = decodeText(file);
    if (!text) {
        return InstrumentFile(OtherFile{});
    }
    for (const auto read : {readTelemetry, readListing}) {
        if (auto fabric = read(text->utf8, choice)) {
            return asFile(std::move(*fabric));
        }
    }
    auto content = looksLikePortReport(text->utf8) ? asFile(readPortReport(text->utf8, choice))
                                                   : readTables(file, text->utf8, choice);
    if (auto* other = content ? std::get_if<OtherFile>(&*content) : nullptr) {
        addFailingLine(text->utf8, *other);
    }
    return content;
}

std::vector<Layout> layoutsOf(const InstrumentFile& file) {
    if (const auto* other = std::get_if<OtherFile>(&file)) {
        return other->layouts;
    }
    if (const auto* report = std::get_if<PortReport>(&file)) {
        return report->layouts;
    }
    return notesOf(file) != nullptr ? notesOf(file)->layouts : std::vector<Layout>{};
}

std::vector<std::string> unreadOf(const InstrumentFile& file) {
    std::vector<std::string> names;
    const auto add = [&](const std::vector<std::string>& more) {
        for (const auto& name : more) {
            addUnread(names, name);
        }
    };
    if (const auto* other = std::get_if<OtherFile>(&file)) {
        add(other->unread);
    } else if (const auto* report = std::get_if<PortReport>(&file)) {
        add(report->unread);
    } else if (const auto* loss = std::get_if<LossTable>(&file)) {
        std::ranges::for_each(loss->results, add, &LossResult::unread);
    } else if (const auto* fabric = std::get_if<FabricTable>(&file)) {
        std::ranges::for_each(fabric->ports, add, &PortReport::unread);
    }
    if (const auto* notes = notesOf(file)) {
        add(notes->unreadSheets);
    }
    return names;
}

std::vector<std::string> fieldsFor(const InstrumentFile& file) {
    const auto* fabric = std::get_if<FabricTable>(&file);
    if (std::holds_alternative<PortReport>(file) || (fabric != nullptr && fabric->isListing)) {
        return {notAMeasurement};
    }
    auto fields = fabric != nullptr ? std::vector<std::string>{} : lossVocabulary().fields;
    std::ranges::copy_if(fabricVocabulary().fields, std::back_inserter(fields), [&](const std::string& it) {
        return !std::holds_alternative<LossTable>(file) && std::ranges::count(fields, it) == 0;
    });
    return fields;
}

std::vector<std::string> repeatableFields() {
    auto fields = lossVocabulary().repeatable;
    std::ranges::copy(fabricVocabulary().repeatable, std::back_inserter(fields));
    return fields;
}

void dismiss(TableChoice& choice, const std::string& column) {
    choice.corrections[fmt::format("{} #{}", notAMeasurement, column)] = column;
}

const TableNotes* notesOf(const InstrumentFile& file) {
    if (const auto* loss = std::get_if<LossTable>(&file)) {
        return loss;
    }
    return std::get_if<FabricTable>(&file);
}

} // namespace ferrule::formats
