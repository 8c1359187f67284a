#include "workflow/actions/twin_jobs.h"

#include "core/json.h"
#include "core/say.h"
#include "record/codec/stored_json.h"
#include "record/rules/doubts.h"
#include "record/store/store.h"
#include "record/store/stored_plan.h"
#include "workflow/queries/link_queries.h"

namespace ferrule::workflow {
namespace {

constexpr const char* originalField = "copy_of";

[[noreturn]] void failForLaterPackage() {
    throw Failure(say("this device continues that job already, under another plan or policy, or with results "
                      "that no longer count; load the package into a new data folder"));
}

/// Copies the events of one link, or of one of the job's lists.
class Copier {
public:
    /// Pass a null `policy` when continuing a job: a PASS is then copied whatever limits it was graded under.
    Copier(const OpenJob& open, const std::string& lead, const record::Policy* policy, MergeReport& report)
        : open_(open), policy_(policy), lead_(lead), report_(report) {}

    /// Maps the cable and its ends to those of the open job, and returns the subject for its copied events.
    /// Ends are matched by place, or else by name.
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
            renamed_[end.key] = found != nullptr ? found->key : EndKey(into.cable().key + "." + end.name);
        }
        return record::subject::ofCable(into.cable().key);
    }

    /// `subjects` holds the new subject for each of the history's cables.
    void copy(const record::History& history, const std::vector<std::string>& subjects) {
        for (const auto& subject : subjects) {
            findCopies(subject);
        }
        open_.store.appendCopies(
            open_.job.id, [&](const record::Store::Copy& append) { copyWith(append, history, subjects); });
    }

private:
    void copyWith(const record::Store::Copy& append, const record::History& history,
                  const std::vector<std::string>& subjects) {
        for (const auto& entry : history.entries) {
            const auto& id = entry.event.id;
            const auto why = whyLeftOut(history, entry);
            if (const auto* face = entry.face(); face != nullptr && !why.empty()) {
                report_.leftOut.push_back(say("{} end {}: {}", face->label, face->endName, why));
            }
            auto payload = objectIn(entry.event.payload);
            const auto first = payload.is_null() ? EventId() : payload.value(originalField, id);
            if (!why.empty() || !entry.hasEffect()) {
                if (policy_ == nullptr && copies_.contains(first)) {
                    failForLaterPackage();
                }
                standIns_[id] = follows(entry.event);
            } else if (const auto known = copies_.find(first); known != copies_.end()) {
                ++report_.known;
                renamed_[id] = known->second;
                standIns_[id] = {known->second};
            } else {
                rename(payload);
                payload.update({{originalField, first}, {"copied_by", lead_}});
                auto header = entry.event.header;

                header.subject = subjects.at(entry.cable);
                header.follows = follows(entry.event);
                const auto copy = append(header, payload.dump());
                renamed_[id] = copy;
                standIns_[id] = {copy};
                ++report_.copied;
            }
        }
    }

    /// Notes which events the open job already has. Its own events count too, so that merging back copies
    /// nothing twice.
    void findCopies(const std::string& subject) {

        for (const auto& entry :
             record::History({open_.store.log().about(open_.job.id, subject)}, authority_).entries) {
            if (entry.hasEffect()) {
                copies_[objectIn(entry.event.payload).value(originalField, entry.event.id)] = entry.event.id;
            }
        }
    }

    /// Says why the entry must not be copied, or returns an empty string. A FAIL is always copied, but a PASS
    /// only if this job would have given it.
    [[nodiscard]] std::string whyLeftOut(const record::History& history, const record::Entry& entry) const {
        if (const auto* decision = entry.effective<record::Decision>();
            policy_ != nullptr && decision != nullptr && decision->ruling == record::Ruling::Exception &&
            !authority_.allows(entry.event, record::Power::Lead)) {
            return say("its exception was made on a device that has no crew lead's powers in this job");
        }
        const auto* seen = entry.effective<record::Inspection>();
        if (seen == nullptr || seen->grade.verdict != Verdict::Pass) {
            return {};
        }
        for (const auto& other : history.entries) {
            const bool mayFailIt = other.event.damaged ||
                                   (!other.payload && other.event.header.kind == record::Inspection::kind) ||
                                   (other.isUnauthorizedFail() && other.face()->endKey == seen->face.endKey);
            if (mayFailIt &&
                !history.order.precedes(&other - history.entries.data(), &entry - history.entries.data())) {
                return say("its PASS is in doubt, by an entry that is damaged or does not count");
            }
        }
        if (policy_ == nullptr) {
            return {};
        }
        if (seen->outside) {
            return (seen->byProbe ? policy_->probeVerdicts : policy_->outsideVerdicts)
                       ? ""
                       : say("this job takes no verdict from another probe or a scope's screen");
        }
        const bool sameFibers = seen->litPositions.empty() ||
                                seen->litPositions == policy_->links.positionsOf(seen->face.type.connector);
        return record::usedLimitsOf(*policy_, *seen) && sameFibers
                   ? ""
                   : say("its PASS was under other limits than this job's");
    }

    [[nodiscard]] std::vector<EventId> follows(const record::Event& event) {
        std::set<EventId> ids;
        for (const auto& id : event.header.follows) {
            ids.insert(standIns_[id].begin(), standIns_[id].end());
        }
        return {ids.begin(), ids.end()};
    }

    /// Replaces the other job's keys and IDs anywhere in `value`. They are hashes, so no ordinary text
    /// matches by accident.
    void rename(Json& value) const {
        if (value.is_structured()) {
            std::ranges::for_each(value, [this](Json& it) { rename(it); });
        } else if (const auto found = value.is_string() ? renamed_.find(value) : renamed_.end();
                   found != renamed_.end()) {
            value = found->second;
        }
    }

    const OpenJob& open_;
    const record::Policy* policy_;
    record::Authority authority_ = open_.store.log().authorityOf(open_.job.id);
    const std::string& lead_;
    MergeReport& report_;
    std::map<std::string, std::string> renamed_;
    std::map<EventId, EventId> copies_; ///< The open job's events, by the ID of their first original.
    /// For each original event, the events that a copy follows in its place.
    std::map<EventId, std::vector<EventId>> standIns_;
};

MergeReport copyWork(const OpenJob& open, const std::string& person, const record::Policy* policy,
                     const OpenJob& from) {
    auto& log = from.store.log();
    const auto& other = from.job.id;
    MergeReport report;
    open.store.atomically([&] {
        for (const char* subject :
             {record::subject::parts, record::subject::lots, record::subject::files, record::subject::repairs,
              record::subject::assignments, record::subject::preferences}) {
            Copier(open, person, policy, report)
                .copy({{log.about(other, subject)}, log.authorityOf(other)}, {subject});
        }
        std::set<std::string> links;
        for (const auto& key : log.cableKeys(other)) {
            const auto found = from.store.cache().cable(other, key);
            if (!found || !links.insert(found->whole.link.key).second) {
                continue;
            }
            Copier copier(open, person, policy, report);
            std::vector<std::string> subjects;
            subjects.reserve(found->whole.link.cables.size());
            for (std::size_t index = 0; index < found->whole.link.cables.size(); ++index) {
                subjects.push_back(copier.match({found->whole, index}));
            }
            const auto before = report.copied;
            copier.copy(from.store.history(other, found->whole.link), subjects);
            report.cables += report.copied > before ? std::ssize(subjects) : 0;
        }
    });
    return report;
}

JobId startSuccessor(record::Store& store, const OpenJob& from) {
    const auto& job = from.job;
    const auto id = store.startJob({job.name, job.practice, job.id});
    store.append(id, record::subject::policy, {}, from.policy());
    if (const auto stored = record::StoredPlan::read(from.store.log(), job.plan.value_or(EventId()))) {
        auto plan = stored->whole();
        if (plan.source && !store.evidence().has(*plan.source)) {
            plan.source = std::nullopt;
        }
        store.append(id, record::subject::plan, {}, std::move(plan));
    }
    return id;
}

} // namespace

MergeReport mergeJob(const OpenJob& open, const Lead& lead, const record::Job& other) {
    if (other.id == open.job.id || other.practice != open.job.practice) {
        throw Failure(other.id == open.job.id ? say("that is this job itself")
                                              : say("practice and real work never mix"));
    }
    const auto policy = open.policy();
    return copyWork(open, lead.name(), &policy, {open.store, other});
}

std::pair<record::Job, MergeReport> continueJob(record::Store& store, const OpenJob& from) {
    std::pair<record::Job, MergeReport> result;
    store.atomically([&] {
        const auto jobs = store.cache().jobs();
        const auto known = std::ranges::find(jobs, from.job.id, &record::Job::continues);
        if (known != jobs.end() &&
            (store.policyOf(known->id) != from.policy() || planOf({store, *known}) != planOf(from))) {
            failForLaterPackage();
        }
        result.first = known != jobs.end() ? *known : store.cache().job(startSuccessor(store, from)).value();
        result.second = copyWork({store, result.first}, "Handover", nullptr, from);
    });
    return result;
}

std::vector<record::Job> jobsOfLostKeys(record::Store& store) {
    const auto lostKeys = store.formerKeys();
    const auto jobs = store.cache().jobs();
    std::vector<record::Job> found;
    for (const auto& job : jobs) {
        const auto authority = store.log().authorityOf(job.id);
        const bool anotherCanAdmit = std::ranges::any_of(authority.devices(), [&](const std::string& it) {
            return !lostKeys.contains(it) && authority.powerOf(it) == record::Power::Admit;
        });
        if (lostKeys.contains(job.root) && !anotherCanAdmit &&
            std::ranges::count(jobs, job.id, &record::Job::continues) == 0) {
            found.push_back(job);
        }
    }
    return found;
}

std::vector<record::Job> continueJobsOfLostKeys(record::Store& store) {
    std::vector<record::Job> started;
    for (const auto& job : jobsOfLostKeys(store)) {
        store.atomically([&] {
            started.push_back(continueJob(store, {store, job}).first);
            copyPeople({store, job}, {store, started.back()});
            const auto authority = store.log().authorityOf(job.id);
            for (const auto& device : authority.devices()) {
                if (const auto power = authority.powerOf(device); power != record::Power::Admit) {
                    store.append(started.back().id, record::subject::authority, {},
                                 record::Grant{device, power});
                }
            }
        });
    }
    return started;
}

void replaceLostKey(record::Store& store) {
    store.replaceLostKey();
    continueJobsOfLostKeys(store);
}

void carryOverLateWork(record::Store& store) {
    for (const auto& job : store.cache().jobs()) {
        const auto earlier = job.continues ? store.cache().job(*job.continues) : std::nullopt;
        if (!earlier || !store.formerKeys().contains(earlier->root) || !store.hasLeadsPowers(job.id)) {
            continue;
        }
        const auto note = "carried_over:" + earlier->id;
        if (const auto digest = store.log().digestOf(earlier->id).text();
            store.database().localValue(note) != digest) {
            const auto policy = store.policyOf(job.id);
            copyWork({store, job}, "Repair", &policy, {store, *earlier});
            store.database().setLocalValue(note, digest);
        }
    }
}

Json mergeJson(const MergeReport& report) {
    return {{"copied", report.copied},
            {"known", report.known},
            {"cables", report.cables},
            {"left_out", report.leftOut},
            {"text", describe(report)}};
}

std::string describe(const MergeReport& report) {
    return joined({say("Entries brought in: {}, of cables: {}", report.copied, report.cables),
                   report.known > 0 ? say("here already: {}", report.known) : "",
                   report.leftOut.empty() ? "" : say("left out: {}", report.leftOut.size())},
                  "; ");
}

} // namespace ferrule::workflow
