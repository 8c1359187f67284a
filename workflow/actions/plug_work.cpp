#include "workflow/actions/plug_work.h"

#include "core/say.h"
#include "imaging/codecs/picture.h"
#include "platform/clock.h"
#include "record/store/store.h"
#include "workflow/queries/link_queries.h"

namespace ferrule::workflow {

Saved recordCleaning(const OpenJob& open, const FaceChoice& choice, const std::string& person,
                     record::Method method) {
    return save(open, choice, person, [&](const Target& target) {
        return record::Cleaning{target.face, method};
    });
}

std::optional<int> ageOfPass(const OpenJob& open, const record::FaceState& plug) {
    // A mated plug catches no dust, so its pass stops aging at the mating.
    if (const auto event = plug.mating ? open.store.log().find(*plug.mating) : std::nullopt) {
        const auto mating = record::decodeAs<record::Mating>(*event);
        return mating ? mating->ageSeconds : std::nullopt;
    }
    int oldest = 0;
    for (const auto& face : plug.faces()) {
        const auto event = face.inspection ? open.store.log().find(*face.inspection) : std::nullopt;
        const auto age = event ? Moment{event->header.boot, event->header.uptimeMs}.age() : std::nullopt;
        if (!age) {
            return std::nullopt;
        }
        oldest = std::max(oldest, static_cast<int>(std::chrono::ceil<std::chrono::seconds>(*age).count()));
    }
    return oldest;
}

Saved recordMating(const OpenJob& open, const FaceChoice& choice, const std::string& person,
                   const Patching& patching) {
    return save(open, choice, person, [&](const Target& target) {
        return record::Mating{
            target.face,
            target.state().permit.value_or(EventId()),
            ageOfPass(open, target.state()),
            open.policy().matingMinutes,
            checkedName(patching.by.empty() ? person : patching.by, "a name"),
            patching.testOnly,
            patching.seconds,
            target.state().ferrules.empty() ? EventId() : target.state().of(2).permit.value_or(EventId())};
    });
}

Saved recordUnplugging(const OpenJob& open, const FaceChoice& choice, const std::string& person) {
    return save(open, choice, person, [](const Target& target) { return record::Unplugging{target.face}; });
}

Saved object(const OpenJob& open, const FaceChoice& choice, const std::string& person, Verdict against,
             const std::string& reason) {
    return save(open, choice, person, [&](const Target& target) {
        const auto& id = target.state().of(target.face.ferrule).inspection;
        const auto inspection = inspectionWithId(open, id);
        if (!inspection || inspection->grade.verdict != against) {
            throw Failure(against == Verdict::Pass ? say("there is no PASS to reject")
                                                   : say("there is no FAIL to dispute"));
        }
        return record::Objection{target.face, *id, checkedName(reason, "a reason")};
    });
}

Saved remark(const OpenJob& open, const FaceChoice& choice, const std::string& person, record::Topic topic,
             const std::string& text) {
    return save(open, choice, person, [&](const Target& target) {
        return record::Remark{target.face, topic, checkedName(text, "a note")};
    });
}

Saved recordPhoto(const OpenJob& open, const FaceChoice& choice, const std::string& person,
                  std::string_view file, const std::string& text) {
    imaging::decodePicture(file).orThrow();
    const auto hash = open.store.evidence().keep(file);
    return save(open, choice, person, [&](const Target& target) {
        return record::Remark{target.face, record::Topic::Photo, checkedText(text, "a note"), hash};
    });
}

record::Entry entryNamed(const OpenJob& open, const std::string& label, const std::string& eventId) {
    constexpr std::size_t shortestId = 6;
    const auto link = cableToWorkOn(open, label).whole.link;
    auto entries = open.store.history(open.job.id, link).entries;
    std::erase_if(entries, [&](const record::Entry& it) { return !it.event.id.starts_with(eventId); });
    if (entries.size() != 1 || eventId.size() < shortestId) {
        throw Failure(say("'{}' is not the start of the ID of one event of {}; 'ferrule show' lists them",
                          eventId, label));
    }
    return entries.front();
}

Saved withdraw(const OpenJob& open, const std::string& label, const std::string& eventId,
               const std::string& reason, const std::string& person, bool isLead) {
    const auto link = cableToWorkOn(open, label).whole.link;
    const auto entry = entryNamed(open, label, eventId);
    const bool needsLead = entry.canBeWithdrawnOnlyByLead();
    if (needsLead && !isLead) {
        throw Failure(say("only a crew lead can take back a decision"));
    }
    if (!entry.canBeWithdrawn() && !needsLead) {
        throw Failure(say("an entry of the kind '{}' cannot be taken back", entry.event.header.kind));
    }
    const auto& cable = link.cables[entry.cable];
    const auto* face = entry.face();
    const auto end =
        face != nullptr ? std::ranges::find(cable.ends, face->endKey, &record::End::key) : cable.ends.begin();
    if (entry.withdrawnFor || end == cable.ends.end()) {
        throw Failure(say("entry {} no longer counts", entry.event.id));
    }
    return save(open, {cable.label, end->name, face != nullptr ? face->side : record::Side::Plug}, person,
                [&](const Target&) {
                    return record::Withdrawal{entry.event.id, checkedName(reason, "a reason"), needsLead};
                });
}

} // namespace ferrule::workflow
