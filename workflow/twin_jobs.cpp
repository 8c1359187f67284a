#include "workflow/twin_jobs.h"

#include "core/json.h"
#include "core/say.h"

namespace ferrule::workflow {
namespace {

using record::EventId;

constexpr const char* originalField = "copy_of";

/// Copies the events of one link, or of one of the job's lists.
class Copier {
public:
    Copier(const OpenJob& open, const std::string& lead, MergeReport& report)
        : open_(open), policy_(open.policy()), lead_(lead), report_(report) {}

    /// Returns the subject that the cable's events get. An end is the same end only in the same place.
    std::string match(const record::CableRecord& from) {
        const auto& cable = from.cable();
        const auto into =
            from.isLoosePart() ? loosePart(open_, cable.label) : cableToWorkOn(open_, cable.label);
        renamed_[cable.key] = into.cable().key;
        const auto& ends = into.cable().ends;
        for (const auto& end : cable.ends) {
            const auto same = std::ranges::find_if(ends, [&](const record::End& it) {
                return !end.place.port.empty() &&
                       record::portLabel(it.place) == record::portLabel(end.place) &&
                       !record::hasMoved(end.place, it.place);
            });
            const auto* found = same != ends.end() ? &*same : into.cable().end(end.name);
            renamed_[end.key] = found != nullptr ? found->key : into.cable().key + "." + end.name;
        }
        return record::subject::ofCable(into.cable().key);
    }

    /// `subjects` has one for each of the history's cables.
    void copy(const record::History& history, const std::vector<std::string>& subjects) {
        for (const auto& subject : subjects) {
            findCopies(subject);
        }
        for (const auto& entry : history.entries) {
            const auto& id = entry.event.id;
            const auto why = whyLeftOut(entry);
            if (const auto* face = entry.face(); face != nullptr && !why.empty()) {
                report_.leftOut.push_back(say("{} end {}: {}", face->label, face->endName, why));
            }
            auto payload = objectIn(entry.event.payload);
            const auto first = payload.is_null() ? "" : payload.value(originalField, id);
            if (!why.empty() || !entry.withoutEffect.empty()) {
                standIns_[id] = follows(entry.event);
            } else if (const auto known = copies_.find(first); known != copies_.end()) {
                ++report_.known;
                standIns_[id] = {renamed_[id] = known->second};
            } else {
                rename(payload);
                payload.update({{originalField, first}, {"copied_by", lead_}});
                auto header = entry.event.header;
                header.job = open_.job.id;
                header.subject = subjects.at(entry.cable);
                header.follows = follows(entry.event);
                standIns_[id] = {renamed_[id] = open_.store.appendCopy(header, payload.dump()).id};
                ++report_.copied;
            }
        }
    }

private:
    /// Also the originals, so that merging back brings nothing twice.
    void findCopies(const std::string& subject) {
        const auto authority = open_.store.log().authorityOf(open_.job.id);
        for (const auto& entry :
             record::History({open_.store.log().about(open_.job.id, subject)}, authority).entries) {
            if (entry.withoutEffect.empty()) {
                copies_[objectIn(entry.event.payload).value(originalField, entry.event.id)] = entry.event.id;
            }
        }
    }

    /// A FAIL always comes along; a PASS only if this job would have given it.
    [[nodiscard]] std::string whyLeftOut(const record::Entry& entry) const {
        const auto* seen = entry.effective<record::Inspection>();
        if (seen == nullptr || seen->grade.verdict != Verdict::Pass) {
            return {};
        }
        if (seen->outside) {
            return policy_.outsideVerdicts ? ""
                                           : say("this job takes no verdict from another probe or by eye");
        }
        const auto own = policy_.ownProfiles.find(seen->profileId);
        const bool sameLimits = seen->profileId == policy_.profileFor(seen->face.type) &&
                                (own == policy_.ownProfiles.end() || own->second == seen->profileFile);
        const bool sameFibers = seen->litPositions.empty() ||
                                seen->litPositions == policy_.links.positionsOf(seen->face.type.connector);
        return sameLimits && sameFibers ? "" : say("its PASS was under other limits than this job's");
    }

    [[nodiscard]] std::vector<EventId> follows(const record::Event& event) {
        std::set<EventId> ids;
        for (const auto& id : event.header.follows) {
            ids.insert(standIns_[id].begin(), standIns_[id].end());
        }
        return {ids.begin(), ids.end()};
    }

    /// Keys and IDs are hashes, which no other text is taken for.
    void rename(Json& value) const {
        if (value.is_structured()) {
            std::ranges::for_each(value, [this](Json& it) { rename(it); });
        } else if (const auto found = value.is_string() ? renamed_.find(value) : renamed_.end();
                   found != renamed_.end()) {
            value = found->second;
        }
    }

    const OpenJob& open_;
    record::Policy policy_;
    const std::string& lead_;
    MergeReport& report_;
    std::map<std::string, std::string> renamed_;
    std::map<EventId, EventId> copies_;                ///< By the first original's ID.
    std::map<EventId, std::vector<EventId>> standIns_; ///< What comes in an original's place in the order.
};

} // namespace

MergeReport mergeJob(const OpenJob& open, const Lead& lead, const record::Job& other) {
    if (other.id == open.job.id || other.practice != open.job.practice) {
        throw Failure(other.id == open.job.id ? say("that is this job itself")
                                              : say("practice and real work never mix"));
    }
    auto& store = open.store;
    MergeReport report;
    store.atomically([&] {
        for (const char* subject : {record::subject::parts, record::subject::lots, record::subject::files}) {
            Copier(open, lead.name(), report)
                .copy({{store.log().about(other.id, subject)}, store.log().authorityOf(other.id)}, {subject});
        }
        std::set<std::string> links;
        for (const auto& key : store.log().cableKeys(other.id)) {
            const auto found = store.cache().cable(other.id, key);
            if (!found || !links.insert(found->whole.link.key).second) {
                continue;
            }
            Copier copier(open, lead.name(), report);
            std::vector<std::string> subjects;
            for (std::size_t index = 0; index < found->whole.link.cables.size(); ++index) {
                subjects.push_back(copier.match({found->whole, index}));
            }
            const auto before = report.copied;
            copier.copy(store.history(other.id, found->whole.link), subjects);
            report.cables += report.copied > before ? std::ssize(subjects) : 0;
        }
    });
    return report;
}

Json mergeJson(const MergeReport& report) {
    return {{"copied", report.copied},
            {"known", report.known},
            {"cables", report.cables},
            {"left_out", report.leftOut},
            {"text", describe(report)}};
}

std::string describe(const MergeReport& report) {
    return joined({say("Events brought in: {}, of cables: {}", report.copied, report.cables),
                   report.known > 0 ? say("here already: {}", report.known) : "",
                   report.leftOut.empty() ? "" : say("passes left out: {}", report.leftOut.size())},
                  "; ");
}

} // namespace ferrule::workflow
