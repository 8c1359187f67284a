#include "report/documents/return_sheet.h"

#include "core/say.h"
#include "core/text.h"
#include "imaging/overlay/overlay.h"
#include "record/model/port_names.h"
#include "report/documents/letterhead.h"
#include "report/draw/charts.h"
#include "workflow/actions/face_work.h"
#include "workflow/present/wording.h"

namespace ferrule::report {
namespace {

namespace words = workflow::words;
using record::Entry;
using record::Inspection;

/// A figure of the inspection's worst fiber, with the findings drawn in.
Figure figureOf(const workflow::OpenJob& open, const std::optional<Inspection>& seen,
                const std::string& name) {
    constexpr int side = 300;
    if (!seen) {
        return {{}, name};
    }
    const auto& grade = seen->grade;
    const auto fiber = worstFiberOf(grade);
    const int position = grade.fibers.size() > 1 ? grade.fibers[fiber].position.value_or(0) : 0;
    const auto picture =
        seen->pictures.empty() ? cv::Mat1b() : workflow::evidencePicture(open, seen->pictures.front());
    return {picture.empty() || grade.fibers.empty()
                ? cv::Mat3b()
                : imaging::drawFiber(picture, grade, fiber, side, imaging::Marks::Drawn),
            joined({name, words::of(grade.verdict), position > 0 ? fmt::format("fiber {}", position) : ""})};
}

/// Tells a part from all others, in whichever link it is met. One with no serial is known by its trunk or
/// its cage, and by how many parts have been there since. `endKey` is empty for a cable.
std::string keyOf(const record::Part& part, const record::Cable& cable, const std::string& endKey,
                  std::size_t partsSince) {
    if (!part.serial.empty()) {
        return fmt::format("serial {}\n{}", endKey.empty() ? "cable" : "module", folded(part.serial));
    }
    if (endKey.empty() && !cable.trunk.empty()) {
        return fmt::format("trunk {}\n{}", cable.trunk, partsSince);
    }
    const auto end = std::ranges::find(cable.ends, endKey, &record::End::key);
    if (end != cable.ends.end() && !end->place.device.empty() && !end->place.port.empty()) {
        const auto& place = end->place;
        return fmt::format("cage {}\n{}\n{}\n{}\n{}", folded(place.hall), folded(place.cabinet),
                           folded(place.device), record::moduleCageOf(place), partsSince);
    }
    return fmt::format("cable {}\n{}\n{}", std::string(cable.key), endKey, partsSince);
}

} // namespace

ReturnSheet::ReturnSheet(const workflow::OpenJob& open, const Letterhead& letterhead)
    : open_(open), document_(letterhead, "Rejected parts: " + open.job.name) {
    document_.startPart("Rejected parts", "To go back to their makers", markOf(open.job, false));
}

void ReturnSheet::print(Rejected& rejected, int number) {
    constexpr std::size_t mostPictures = 4;
    const auto& part = rejected.part;
    document_.heading(fmt::format("{}. {} {}", number, words::of(part.kind),
                                  part.serial.empty() ? "at " + rejected.labels.front() : part.serial));
    std::vector<Document::Line> facts{{"Part number", part.number},
                                      {"Serial", part.serial},
                                      {"Lot", part.lot},
                                      {"Label", joined(rejected.labels, ", ")},
                                      {"Why it goes back", rejected.why}};
    std::erase_if(facts, [](const Document::Line& it) { return it.back().text.empty(); });
    auto& complaints = rejected.complaints;
    std::ranges::stable_sort(complaints, {},
                             [](const Complaint& it) { return it.entry.event.header.unixMs; });
    std::vector<Figure> figures;
    for (const auto& [label, entry, seen] :
         std::span(complaints).last(std::min(complaints.size(), mostPictures))) {
        const auto* fail = entry.as<Inspection>();
        const auto reasons = fail != nullptr ? fail->grade.reasons : std::vector<Reason>{};
        const auto end = joined({rejected.labels.size() > 1 ? label : "", "End " + entry.face()->endName});
        facts.push_back({document_.zone().timeOf(entry.event.header.unixMs),
                         joined({end, entry.event.header.person.value_or(""),
                                 reasons.empty() ? words::of(entry) : describe(reasons.front())})});
        figures.push_back(figureOf(open_, seen, end));
    }
    document_.table({{"", 1}, {"", 4}}, facts);
    if (!figures.empty()) {
        const double step = document_.width() / mostPictures;
        (void)document_.block(5);
        drawFigures(document_.canvas(), document_.block(step + captionHeight), step, figures);
    }
}

void ReturnSheet::reject(const LinkView& link, const record::Cable& cable, const std::string& key,
                         const Installed& installed, const std::string& why) {
    const auto [known, isNew] = indexOfKey_.try_emplace(key, rejected_.size());
    if (isNew) {
        rejected_.push_back({installed.part, why});
    }
    auto& rejected = rejected_[known->second];
    if (std::ranges::count(rejected.labels, cable.label) == 0) {
        rejected.labels.push_back(cable.label);
    }
    for (const auto* entry : installed.fails) {
        auto& complaint = rejected.complaints.emplace_back(Complaint{cable.label, *entry});
        const auto* objection = entry->as<record::Objection>();
        const auto* shown = objection != nullptr ? link.entryOf(objection->inspection) : entry;
        if (const auto* seen = shown != nullptr ? shown->as<Inspection>() : nullptr) {
            complaint.seen = *seen;
        }
    }
}

ReturnSheet::PartsByPlace ReturnSheet::partsOf(const LinkView& link) {
    PartsByPlace all;
    const auto partsAt = [&](const Entry& entry, const std::string& endKey) -> std::vector<Installed>& {
        return all.try_emplace({entry.cable, endKey}, std::size_t{1}).first->second;
    };
    for (const auto& entry : link.history.entries) {
        const auto* seen = entry.standing<Inspection>();
        if (entry.standing<record::Objection>() != nullptr ||
            (seen != nullptr && seen->grade.verdict == Verdict::Fail)) {
            const auto& face = *entry.face();
            auto& parts = partsAt(entry, face.side == record::Side::Port ? face.endKey : EndKey());
            parts.back().fails.push_back(&entry);
        } else if (const auto* installed = entry.standing<record::Installation>();
                   installed != nullptr && installed->part.kind != record::PartKind::Nic) {
            auto& parts = partsAt(entry, installed->endKey);
            if (installed->replaces) {
                parts.back().part.kind = installed->part.kind;
                parts.back().replacedMs = entry.event.header.unixMs;
                parts.emplace_back();
            }
            parts.back().part = installed->part;
        }
    }
    return all;
}

void ReturnSheet::add(const LinkView& link) {
    const auto all = partsOf(link);
    for (const auto& [place, parts] : all) {
        const auto& cable = link.whole.link.cables[place.first];
        for (std::size_t index = 0; index + 1 < parts.size(); ++index) {
            const auto& old = parts[index];
            reject(link, cable, keyOf(old.part, cable, place.second, parts.size() - 1 - index), old,
                   "Replaced " + document_.zone().timeOf(old.replacedMs));
        }
    }
    for (std::size_t index = 0; index < link.whole.link.cables.size(); ++index) {
        const auto& cable = link.whole.link.cables[index];
        const auto& state = link.whole.state.cables[index];
        const bool isLoose = record::isPartKey(cable.key);
        const auto goesBack = [&](const record::FaceState& it) {
            return isCondemned(it.concern) || (isLoose && isRejected(it.status));
        };
        const auto rejectPresent = [&](const record::Part& part, const std::string& endKey,
                                       const record::FaceState& face) {
            Installed present{part};
            if (const auto parts = all.find({index, endKey}); parts != all.end()) {
                present.fails = parts->second.back().fails;
            }
            reject(link, cable, keyOf(part, cable, endKey, 0), present,
                   joined({isLoose ? "Rejected on receipt" : "", words::of(face.concern)}));
        };
        if (const auto end = std::ranges::find_if(state.ends, goesBack, &record::EndState::plug);
            end != state.ends.end()) {
            rejectPresent(state.part.value_or(record::Part{}), "", end->plug);
        }
        for (const auto& end : state.ends) {
            const auto* module = isLoose && state.part ? &*state.part : end.part(record::PartKind::Module);
            if (goesBack(end.port)) {
                rejectPresent(module != nullptr ? *module : record::Part{record::PartKind::Module},
                              cable.ends[&end - state.ends.data()].key, end.port);
            }
        }
    }
}

std::string ReturnSheet::finish() {
    int number = 0;
    for (auto& rejected : rejected_) {
        print(rejected, ++number);
    }
    if (rejected_.empty()) {
        document_.paragraph("No part was rejected.");
    }
    return document_.finish();
}

} // namespace ferrule::report
