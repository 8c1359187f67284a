#include "app/kiosk/sheet_model.h"

#include "app/sheets/sheets.h"
#include "core/text.h"

namespace ferrule::kiosk {

using sheets::Desk;
using sheets::Sheet;

SheetModel::SheetModel(Backend& backend) : backend_(backend) {
    connect(&backend, &Backend::changed, this, [this](const Snapshot& snapshot) { show(snapshot.sheet); });
}

void SheetModel::show(const ShownSheet& shown) {
    if (shown.top.sheet == top_.sheet) {
        return;
    }
    const bool isAnother = shown.top.page != top_.page;
    top_ = shown.top;
    topRows_.erase(topRows_.upperBound(top_.page), topRows_.end());
    const Sheet none;
    const auto& sheet = top_.sheet ? *top_.sheet : none;
    kind_ = top_.sheet ? QString::fromStdString(nameOf(sheet.kind)) : QString();
    title_ = QString::fromStdString(sheet.title);
    hint_ = QString::fromStdString(sheet.hint);
    mainText_ = QString::fromStdString(sheet.main.text);
    mainEnabled_ = static_cast<bool>(sheet.main.action);
    otherText_ = QString::fromStdString(sheet.other.text);
    canGoBack_ = top_.canGoBack;
    live_ = sheet.lens != Sheet::Lens::None;
    captures_ = static_cast<bool>(sheet.onFrame);
    rows_.clear();
    for (const auto& row : sheet.rows) {
        rows_.append(QVariantMap{{"title", QString::fromStdString(row.title)},
                                 {"detail", QString::fromStdString(row.detail)},
                                 {"mark", QString::fromStdString(row.mark)},
                                 {"acts", static_cast<bool>(row.action)}});
    }
    pictures_.clear();
    for (const auto& picture : sheet.pictures) {
        pictures_.append(QVariantMap{{"caption", QString::fromStdString(picture.caption)},
                                     {"mark", QString::fromStdString(picture.mark)},
                                     {"image", shown.pictures.at(pictures_.size())}});
    }
    result_.show(shown.result);
    // What is typed ahead for the next fiber, or the next question, belongs to it.
    if (!takesText()) {
        setDraft({});
    }
    emit changed();
    if (isAnother) {
        emit turned();
    }
}

void SheetModel::open(const QString& name) {
    static const QMap<QString, sheets::Builder> builders{
        {"menu", sheets::menu},
        {"more", sheets::plugMenu},
        {"undo", sheets::undo},
        {"search", sheets::search},
        {"rework", sheets::rework},
        {"lessons", sheets::lessons},
        {"aim", sheets::aiming},
        {"tests", [](Desk& desk) { return sheets::tests(desk, desk.view().position.label); }},
        {"ports", [](Desk& desk) { return sheets::plugsIn(desk, desk.view().position.area); }}};
    backend_.act([builder = builders.value(name, sheets::menu)](Desk& desk) {
        if (!desk.view().person.empty()) {
            desk.perform([&](Desk& it) {
                it.close();
                it.open(builder);
            });
        }
    });
}

void SheetModel::makeJob() {
    backend_.actOnSheets([](Desk& desk) {
        if (!desk.hasJob()) {
            desk.perform(sheets::importsSchedule);
        }
    });
}

void SheetModel::openSync() {
    backend_.actOnSheets([](Desk& desk) { desk.perform([](Desk& it) { it.open(sheets::syncing); }); });
}

void SheetModel::touch(std::function<sheets::Action(const Sheet&)> actionOf) {
    setDraft({});
    backend_.actOnSheets([serial = top_.serial, actionOf = std::move(actionOf)](Desk& desk) {
        desk.performOn(serial, actionOf);
    });
}

void SheetModel::choose(int row, int topRow) {
    topRows_[top_.page] = topRow;
    touch([row](const Sheet& sheet) { return sheet.rows.at(row).action; });
}

void SheetModel::pressMain() {
    touch([](const Sheet& sheet) { return sheet.main.action; });
}

void SheetModel::pressOther() {
    touch([](const Sheet& sheet) { return sheet.other.action; });
}

void SheetModel::back() {
    touch([](const Sheet&) { return &Desk::back; });
}

QString SheetModel::draft() const {
    return top_.sheet && top_.sheet->isSecret ? QString(draft_.size(), QChar(u'•')) : draft_;
}

void SheetModel::setDraft(const QString& text) {
    draft_ = text;
    emit draftChanged();
}

void SheetModel::type(const QString& text) {
    if (takesText() && draft_.size() <= static_cast<qsizetype>(longestName)) {
        setDraft(draft_ + text);
        emit typing();
    }
}

void SheetModel::erase() {
    setDraft(draft_.left(draft_.size() - 1));
}

void SheetModel::submit() {
    if (!draft_.trimmed().isEmpty()) {
        backend_.actOnSheets([serial = top_.serial, text = draft_.trimmed().toStdString()](Desk& desk) {
            desk.submit(serial, text);
        });
        setDraft({});
    }
}

void SheetModel::endWithScan(const drivers::Scan& scan) {
    backend_.scan(scan, draft_.trimmed().toStdString());
    setDraft({});
}

void SheetModel::endText(const QString& label) {
    // A scanner may start with the name of the code's symbology.
    if (draft_.startsWith(']') && !label.isEmpty()) {
        draft_ = label;
    }
    submit();
}

} // namespace ferrule::kiosk
