#include "app/kiosk/history_model.h"

#include <QDateTime>
#include <QLocale>

namespace ferrule::kiosk {
namespace {

constexpr int latestCount = 100;

/// Each as its cable's history has it, which knows of withdrawals.
std::vector<record::Entry> latestInspections(const workflow::OpenJob& open) {
    std::vector<record::Entry> entries;
    for (const auto& event : open.store.log().latest(open.job.id, record::Inspection::kind, latestCount)) {
        const auto& subject = event.header.subject;
        if (!subject.starts_with(record::subject::cablePrefix)) {
            continue;
        }
        for (auto& entry :
             open.store.history(open.job.id, subject.substr(record::subject::cablePrefix.size()))) {
            if (entry.event.id == event.id) {
                entries.push_back(std::move(entry));
            }
        }
    }
    return entries;
}

} // namespace

QVariantMap HistoryModel::describe(const record::Entry& entry, bool withLabel) {
    const auto& header = entry.event.header;
    const auto* face = faceOf(entry);
    const auto* inspection = entry.payload ? std::get_if<record::Inspection>(&*entry.payload) : nullptr;
    QString title = header.kind == record::Withdrawal::kind ? tr("Taken back") : tr("Other event");
    if (face != nullptr) {
        const auto end = QString::fromStdString(face->endName);
        const auto where = face->side == record::Side::Plug ? tr("End %1").arg(end) : tr("Port %1").arg(end);
        title = inspection != nullptr ? tr("%1 inspected").arg(where) : tr("%1 cleaned").arg(where);
        title = withLabel ? QString::fromStdString(face->label) + " · " + where : title;
    }
    QStringList detail{QString::fromStdString(header.person.value_or("")),
                       QLocale().toString(QDateTime::fromMSecsSinceEpoch(header.unixMs), tr("MMM d, HH:mm"))};
    if (entry.withdrawnFor || !entry.withoutEffect.empty()) {
        detail.prepend(entry.withdrawnFor ? tr("Taken back") : tr("Does not count"));
    }
    return {{"id", QString::fromStdString(entry.event.id)},
            {"title", title},
            {"detail", detail.join(" · ")},
            {"verdict",
             inspection != nullptr ? QString::fromStdString(nameOf(inspection->grade.verdict)) : QString()}};
}

void HistoryModel::load() {
    title_.clear();
    entries_.clear();
    emit changed();
    backend_.fetch([this](app::Shift& shift) {
        const auto& open = shift.station().job();
        const auto& cable = shift.station().view().cable;
        auto entries = cable ? open.store.history(open.job.id, cable->cable().key) : latestInspections(open);
        if (cable) {
            std::ranges::reverse(entries);
        }
        QVariantList described;
        for (const auto& entry : entries) {
            described.append(describe(entry, !cable));
        }
        return [this, described,
                title = cable ? QString::fromStdString(cable->cable().label) : tr("Latest inspections")] {
            title_ = title;
            entries_ = described;
            emit changed();
        };
    });
}

void HistoryModel::openResult(const QString& eventId) {
    backend_.fetch([this, id = eventId.toStdString()](app::Shift& shift) {
        const auto saved = shift.store().log().find(id);
        auto inspection = saved ? record::decodeAs<record::Inspection>(*saved) : std::nullopt;
        if (!inspection) {
            throw Failure(tr("This inspection cannot be read.").toStdString());
        }
        return
            [this, shown = Backend::show(shift.store(), id, std::move(*inspection))] { result_.show(shown); };
    });
}

} // namespace ferrule::kiosk
