#include "core/text.h"
#include "imaging/grade/profile.h"
#include "imaging/overlay/overlay.h"
#include "report/documents/certificate.h"
#include "report/documents/instruments.h"
#include "report/draw/charts.h"
#include "workflow/actions/face_work.h"
#include "workflow/present/wording.h"
#include "workflow/queries/handover_queries.h"
#include "workflow/queries/link_queries.h"

#include <fmt/core.h>

// The endfaces on a certificate.
namespace ferrule::report {
namespace {

namespace words = workflow::words;
using record::Inspection;

/// "none", "at most 5 from 2 µm, none over 5 µm"
std::string limitInWords(const imaging::Limit& limit) {
    if (limit.allowsAnything()) {
        return "any";
    }
    const auto from = limit.anyUnder.value > 0 ? fmt::format(" from {:g} µm", limit.anyUnder.value) : "";
    if (limit.count == 0 || limit.noneOver.value == 0) {
        return "none" + from;
    }
    return joined(
        {limit.count ? fmt::format("at most {}{}", *limit.count, from) : "",
         std::isfinite(limit.noneOver.value) ? fmt::format("none over {:g} µm", limit.noneOver.value) : ""},
        ", ");
}

/// One line of a face's table: one kind of finding in one zone.
struct ZoneRule {
    std::string zone;
    FindingKind kind = FindingKind::Defect;
    std::optional<imaging::Zone> limits; ///< None if the inspection's limits are not at hand.

    [[nodiscard]] imaging::Limit limit() const {
        if (!limits) {
            return {};
        }
        return kind == FindingKind::Defect ? limits->defects : limits->scratches;
    }

    [[nodiscard]] bool counts(const Finding& finding) const {
        if (finding.zone != zone || finding.kind != kind) {
            return false;
        }
        const bool isAllowedPit = limits && limits->allowsPits && finding.nature == Nature::Pit;
        return finding.fails || (!(finding.size < limit().anyUnder) && !isAllowedPit);
    }

    /// How many of the fiber's findings count.
    [[nodiscard]] Text cellOf(const FiberGrade& fiber) const {
        if (fiber.verdict == Verdict::Retake) {
            return {"?", Tone::Warn};
        }
        const auto failsHere = [this](const Finding& it) { return it.fails && counts(it); };
        return {std::ranges::count_if(fiber.findings, [this](const Finding& it) { return counts(it); }),
                std::ranges::any_of(fiber.findings, failsHere) ? Tone::Fail : Tone::Plain};
    }

    /// The size of the largest finding that counts, on any of the fibers. Empty if there is none.
    [[nodiscard]] Text largestIn(std::span<const FiberGrade> fibers) const {
        double largest = 0;
        for (const auto& fiber : fibers) {
            for (const auto& finding : fiber.findings) {
                if (counts(finding)) {
                    largest = std::max(largest, finding.size.value);
                }
            }
        }
        return largest > 0 ? fmt::format("{:.1f} µm", largest) : "";
    }
};

Tone toneOfVerdict(Verdict verdict) {
    if (verdict == Verdict::Retake) {
        return Tone::Warn;
    }
    return verdict == Verdict::Pass ? Tone::Pass : Tone::Fail;
}

/// Draws one inspection.
class InspectionPart {
public:
    InspectionPart(Document& document, const LinkView& link, const record::Entry& entry)
        : document_(document), entry_(entry), seen_(*entry.as<Inspection>()), grade_(seen_.grade) {
        const auto& open = link.handover.open;
        if (!seen_.pictures.empty()) {
            picture_ = workflow::evidencePicture(open, seen_.pictures.front());
        }
        const auto file = workflow::readEvidence(open, seen_.profileFile);
        if (const auto parsed = file ? imaging::parseProfile(*file) : Error{}) {
            profile_ = *parsed;
        }
    }

    /// The room that has to follow the heading.
    [[nodiscard]] double leastHeight() const { return grade_.fibers.empty() ? 24 : 110; }

    void draw() {
        if (grade_.fibers.size() == 1) {
            addBesideFiber(0, [this] {
                addTable(0, 1);
                addRemarks();
            });
            return;
        }
        constexpr std::size_t usualRow = 12;
        constexpr std::size_t longRow = 16;
        const auto count = grade_.fibers.size();
        const auto across = count % longRow == 0 ? longRow : usualRow;
        for (std::size_t first = 0; first < count; first += across) {
            const auto last = std::min(first + across, count);
            addPictures(first, last, document_.width() / static_cast<double>(across));
            addTable(first, last);
        }
        if (grade_.verdict != Verdict::Fail || count == 0) {
            addRemarks();
            return;
        }
        (void)document_.block(3);
        addBesideFiber(worstFiberOf(grade_), [this] { addRemarks(); });
    }

private:
    void addBesideFiber(std::size_t fiber, const std::function<void()>& fill) {
        constexpr double step = 76;
        const auto picture = [&](const cv::Rect2d& box) {
            drawFigures(document_.canvas(), {box.x, box.y, step, step}, step, {{pictureOf(fiber, step), ""}});
        };
        document_.beside({step + 4, step}, picture, fill);
    }

    [[nodiscard]] std::string numberOf(std::size_t fiber) const {
        return std::to_string(grade_.fibers[fiber].position.value_or(static_cast<int>(fiber) + 1));
    }

    [[nodiscard]] cv::Mat3b pictureOf(std::size_t fiber, double points) const {
        constexpr double pixelsPerPoint = 4;
        return picture_.empty() ? cv::Mat3b()
                                : imaging::drawFiber(picture_, grade_, fiber,
                                                     cvRound(points * pixelsPerPoint), imaging::Marks::Drawn);
    }

    void addPictures(std::size_t first, std::size_t last, double step) {
        std::vector<Figure> figures;
        for (auto fiber = first; fiber < last; ++fiber) {
            const auto verdict = grade_.fibers[fiber].verdict;
            figures.push_back(
                {pictureOf(fiber, step),
                 joined({numberOf(fiber), verdict == Verdict::Retake ? "unseen" : words::of(verdict)}, " "),
                 toneOfVerdict(verdict)});
        }
        auto box = document_.block(step + captionHeight + 1);
        box.height -= 1;
        drawFigures(document_.canvas(), box, step, figures);
    }

    /// A kind of finding that a zone does not limit is left out, unless a crack has failed there.
    [[nodiscard]] std::vector<ZoneRule> rules() const {
        std::vector<ZoneRule> all;
        for (const auto& ring : grade_.zones) {
            std::optional<imaging::Zone> limits;
            if (profile_) {
                if (const auto zone = std::ranges::find(profile_->zones, ring.name, &imaging::Zone::name);
                    zone != profile_->zones.end()) {
                    limits = *zone;
                }
            }
            for (const auto kind : {FindingKind::Defect, FindingKind::Scratch}) {
                const ZoneRule rule{ring.name, kind, limits};
                const auto failsIn = [&](const FiberGrade& it) { return rule.cellOf(it).tone == Tone::Fail; };
                if (!limits || !rule.limit().allowsAnything() ||
                    std::ranges::any_of(grade_.fibers, failsIn)) {
                    all.push_back(rule);
                }
            }
        }
        return all;
    }

    void addTable(std::size_t first, std::size_t last) {
        const bool isSingle = grade_.fibers.size() == 1;
        std::vector<Column> columns{{"Zone", 52}, {"Limit", 148}};
        for (auto fiber = first; fiber < last; ++fiber) {
            columns.push_back({isSingle ? "Found" : numberOf(fiber),
                               isSingle ? 44 : 282 / static_cast<double>(last - first),
                               TextStyle::Align::Center});
        }
        columns.push_back({"Largest", 42, TextStyle::Align::Right});
        std::vector<Document::Line> rows;
        for (const auto& rule : rules()) {
            rows.push_back({rule.zone + (rule.kind == FindingKind::Defect ? ", defects" : ", scratches"),
                            rule.limits ? limitInWords(rule.limit()) : "missing"});
            for (auto fiber = first; fiber < last; ++fiber) {
                rows.back().push_back(rule.cellOf(grade_.fibers[fiber]));
            }
            rows.back().push_back(rule.largestIn(std::span(grade_.fibers).subspan(first, last - first)));
        }
        document_.table(columns, rows, Document::Fit::Tight);
    }

    void addRemarks() {
        std::vector<std::string> reasons;
        std::ranges::transform(grade_.reasons, std::back_inserter(reasons),
                               [](const Reason& it) { return describe(it); });
        document_.paragraph(joined(reasons, ". "), Tone::Fail);
        const bool limitsDebris = profile_ && !profile_->debris.allowsAnything() && grade_.fibers.size() > 1;
        std::vector<std::string> zones;
        for (const auto& ring : grade_.isLensed ? std::vector<ZoneRing>{} : grade_.zones) {
            zones.push_back(fmt::format("{} to {:g} µm", ring.name, ring.outerDiameter.value));
        }
        const auto& header = entry_.event.header;
        document_.smallPrint(
            joined({"Inspected by " + header.person.value_or("nobody named"),
                    document_.zone().timeOf(header.unixMs), instrumentOf(seen_).text(),
                    seen_.outside ? "not Ferrule's verdict" : "limits " + seen_.profileId,
                    grade_.isLensed ? "a lens, checked for debris only" : "",
                    limitsDebris ? fmt::format("debris on the face: {}, limit: {}", grade_.debris.size(),
                                               limitInWords(profile_->debris))
                                 : "",
                    zones.empty() ? "" : "zones: " + joined(zones, ", ")}));
    }

    Document& document_;
    const record::Entry& entry_;
    const Inspection& seen_;
    const Grade& grade_;
    cv::Mat1b picture_;
    std::optional<imaging::Profile> profile_;
};

Text stateOfFace(const record::FaceState& face) {
    if (isRejected(face.status)) {
        return {face.status == record::Status::Held ? "FAIL, held" : "FAIL", Tone::Fail};
    }
    if (!isPassed(face.status)) {
        return {face.passedBefore ? "Passed earlier" : "Not inspected", Tone::Quiet};
    }
    if (face.hasUnauthorizedFail) {
        return {"In doubt", Tone::Warn};
    }
    return face.excepted ? Text("Exception", Tone::Warn) : Text("PASS", Tone::Pass);
}

void addInspection(Document& document, const LinkView& link, const record::Entry& entry,
                   const std::string& title, const Text& state) {
    InspectionPart part(document, link, entry);
    document.heading(title, state, part.leastHeight());
    part.draw();
}

void addFace(Document& document, const LinkView& link, const std::string& title,
             const record::FaceState& face, const record::Entry* entry) {
    if (entry == nullptr) {
        document.heading(title, stateOfFace(face), 0);
    } else {
        addInspection(document, link, *entry, title, stateOfFace(face));
    }
    if (const auto* decision = face.excepted ? link.entryOf(face.permit) : nullptr) {
        document.paragraph(fmt::format("Accepted by {}, {}: {}", decision->event.header.person.value_or(""),
                                       document.zone().timeOf(decision->event.header.unixMs),
                                       decision->as<record::Decision>()->reason),
                           Tone::Warn);
    }
    document.paragraph(words::of(face.concern), Tone::Warn);
}

/// Returns whether a plug rests on a pass that it got before it had a place.
bool addFacesOfEnd(Document& document, const LinkView& link, const std::string& name, const record::End& end,
                   const record::EndState& state) {
    bool restsOnReceipt = false;
    for (const int ferrule : record::ferrulesOf(end)) {
        const auto which = joined({name, ferrule > 0 ? fmt::format("ferrule {}", ferrule) : ""}, ", ");
        const auto& plug = state.plug.of(ferrule);
        const auto* entry =
            plug.inspection ? link.entryOf(plug.inspection) : link.lastInspection(end, ferrule);
        addFace(document, link, "End " + which, plug, entry);
        restsOnReceipt = restsOnReceipt || (entry == nullptr && plug.passedBefore);
        if (const auto& port = state.port.of(ferrule); port.inspection || isRejected(port.status)) {
            addFace(document, link, "Port at end " + which, port, link.entryOf(port.inspection));
        }
    }
    return restsOnReceipt;
}

void addReceipt(Document& document, const LinkView& link, const std::string& serial) {
    const auto history = workflow::receiptHistoryOf(link.handover.open, serial);
    std::map<std::pair<std::string, int>, const record::Entry*> latest;
    for (const auto& entry : history.entries) {
        if (const auto* seen = entry.standing<Inspection>();
            seen != nullptr && seen->grade.verdict != Verdict::Retake) {
            latest[{seen->face.endName, seen->face.ferrule}] = &entry;
        }
    }
    for (const auto& [face, entry] : latest) {
        const auto verdict = entry->as<Inspection>()->grade.verdict;
        addInspection(document, link, *entry,
                      joined({"On receipt: " + serial, "end " + face.first,
                              face.second > 0 ? fmt::format("ferrule {}", face.second) : ""},
                             ", "),
                      {words::of(verdict), toneOfVerdict(verdict)});
    }
}

} // namespace

void addFaces(Document& document, const LinkView& link) {
    const auto& cables = link.whole.link.cables;
    for (std::size_t index = 0; index < cables.size(); ++index) {
        const auto& state = link.whole.state.cables[index];
        bool restsOnReceipt = false;
        for (std::size_t number = 0; number < state.ends.size(); ++number) {
            const auto& end = cables[index].ends[number];
            const auto name = cables.size() > 1 ? end.name + " of " + cables[index].label : end.name;
            if (hasEndface(end.type.connector) &&
                addFacesOfEnd(document, link, name, end, state.ends[number])) {
                restsOnReceipt = true;
            }
        }
        if (restsOnReceipt && state.part) {
            addReceipt(document, link, state.part->serial);
        }
    }
}

} // namespace ferrule::report
