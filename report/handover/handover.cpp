#include "report/handover/handover.h"

#include "core/dates.h"
#include "core/say.h"
#include "core/text.h"
#include "platform/pipeline.h"
#include "record/rules/lost_work.h"
#include "workflow/present/wording.h"
#include "workflow/queries/handover_queries.h"
#include "workflow/queries/job_queries.h"
#include "workflow/queries/link_queries.h"
#include "workflow/queries/place_queries.h"

namespace ferrule::report {
namespace {

namespace words = workflow::words;
using record::Entry;
using record::Signature;

std::string fileNameIn(const Entry& entry) {
    if (const auto* measured = entry.as<record::Measurement>()) {
        return measured->fileName;
    }
    return entry.as<record::Attachment>() != nullptr ? entry.as<record::Attachment>()->name : "";
}

Row signatureRow(const Signature& it, std::pair<std::int64_t, std::int64_t> coverage) {
    const auto& signoff = it.signoff;
    std::vector<std::string> devices;
    devices.reserve(signoff.devices.size());
    for (const auto& device : signoff.devices) {
        devices.push_back(device.name + ": " + words::of(device));
    }
    return {words::titleOf(signoff.level, signoff.party),
            signoff.signer,
            words::areaNameOf({signoff.hall, signoff.cabinet}),
            isoTime(it.header.unixMs),
            it.header.person,
            coverage.first,
            coverage.first - coverage.second,
            signoff.exceptions.size(),
            joined(devices, "; "),
            record::fingerprintOf(it.header.device),
            it.header.plan,
            it.header.policy,
            it.id};
}

struct ReadLink {
    record::LinkRecord whole;
    record::Place place;
    std::vector<std::vector<record::Event>> events;
    std::optional<record::History> history;
};

/// Decoding takes much of the time, so a second thread does it.
void forEachHistoryIn(const workflow::OpenJob& open, const record::Area& area,
                      const record::JobContext& context, const std::function<void(ReadLink&)>& visit) {
    constexpr std::size_t batch = 64;
    const auto decode = [&context](ReadLink& link) {
        if (!link.history) {
            link.history.emplace(std::move(link.events), context.authority);
        }
    };
    const auto hasRevoked = [&](const std::vector<record::Event>& events) {
        return std::ranges::any_of(
            events, [&](const record::Event& it) { return context.authority.isCutOff(it.header.device); });
    };
    Pipeline<ReadLink> pipeline(batch, decode, visit);
    workflow::forEachLinkIn(open, area,
                            [&](const record::LinkRecord& whole, const record::EndSummary& first) {
                                ReadLink link{whole, first.place};
                                std::ranges::transform(whole.link.cables, std::back_inserter(link.events),
                                                       context.eventsOf, &record::Cable::key);
                                // The events of a device that was cut off are checked against the log, which
                                // only this thread may read.
                                if (std::ranges::any_of(link.events, hasRevoked)) {
                                    decode(link);
                                }
                                pipeline.add(std::move(link));
                            });
    pipeline.finish();
}

} // namespace

std::string wholePortOf(const record::Place& place) {
    const bool isBareNumber =
        !place.rackUnit.empty() && place.rackUnit.front() >= '0' && place.rackUnit.front() <= '9';
    return joined(
        {place.cabinet, isBareNumber ? "U" + place.rackUnit : place.rackUnit, words::portOf(place)});
}

const Entry* LinkView::entryOf(const std::optional<EventId>& id) const {
    const auto index = id ? history.indexOf(*id) : std::nullopt;
    return index ? &history.entries[*index] : nullptr;
}

const Entry* LinkView::lastInspection(const record::End& end, int ferrule) const {
    const Entry* last = nullptr;
    for (const auto& entry : history.entries) {
        const auto* seen = entry.standing<record::Inspection>();
        const auto* installed = entry.standing<record::Installation>();
        const auto& cable = whole.link.cables[entry.cable];
        if (seen != nullptr && seen->face.endKey == end.key && seen->face.side == record::Side::Plug &&
            (seen->face.ferrule == 0 || seen->face.ferrule == ferrule) &&
            seen->grade.verdict != Verdict::Retake) {
            last = &entry;
        } else if (installed != nullptr && installed->replaces &&
                   std::ranges::count(cable.ends, end.key, &record::End::key) > 0 &&
                   installed->endKey.empty()) {
            last = nullptr;
        }
    }
    return last;
}

std::vector<const Entry*> LinkView::measurements(record::Test test) const {
    std::vector<const Entry*> found;
    const auto judged = whole.state.tests.find(test);
    for (const auto& entry : history.entries) {
        if (entry.as<record::Measurement>() != nullptr && judged != whole.state.tests.end() &&
            std::ranges::count(judged->second.events, entry.event.id) > 0) {
            found.push_back(&entry);
        }
    }
    return found;
}

std::vector<std::string> LinkView::signatures(bool covering) const {
    std::map<std::string, const Signature*> latest;
    for (const auto& it : handover.signatures) {
        if (it.names(whole.link)) {
            auto& known = latest[words::titleOf(it.signoff.level, it.signoff.party)];
            if (known == nullptr || !known->covers(whole) || it.covers(whole)) {
                known = &it;
            }
        }
    }
    std::vector<std::string> texts;
    for (const auto& [title, it] : latest) {
        if (it->covers(whole) == covering) {
            texts.push_back(title + ": " + it->signoff.signer +
                            (it->signoff.exceptions.contains(whole.link.key) ? " (as an exception)" : ""));
        }
    }
    return texts;
}

std::pair<std::string, std::string> LinkView::ports() const {
    const record::FiberPath path(whole.link, handover.policy.links);
    const auto listOf = [](const std::vector<const record::End*>& ends) {
        std::vector<std::string> texts;
        texts.reserve(ends.size());
        for (const auto* end : ends) {
            texts.push_back(wholePortOf(end->place));
        }
        return joined(texts, "; ");
    };
    return {listOf(path.near), listOf(path.last)};
}

bool LinkView::cameLater(const Entry& entry) const {
    const auto& all = handover.signatures;
    const auto last =
        std::find_if(all.rbegin(), all.rend(), [&](const Signature& it) { return it.names(whole.link); });
    if (last == all.rend() || last->covers(whole)) {
        return false;
    }
    const auto& reach = handover.reachOf(*last);
    const auto seen = reach.find(entry.event.header.device + entry.event.header.stream);
    return seen == reach.end() || seen->second < entry.event.header.sequence;
}

bool LinkView::hasAllEvidence() const {
    return std::ranges::none_of(history.entries, [&](const Entry& entry) {
        return entry.payload &&
               std::ranges::any_of(record::evidenceOf(*entry.payload),
                                   [&](const std::string& it) { return handover.absent.contains(it); });
    });
}

Handover::Handover(const workflow::OpenJob& job, record::Area covered, PlaceFile place,
                   std::function<void(Table, const Row&)> onRow,
                   std::optional<std::vector<workflow::OpenItem>> statedItems)
    : open(job), area(std::move(covered)),
      check(open, statedItems ? std::move(*statedItems) : workflow::openItemsIn(open, area)),
      place_(std::move(place)), onRow_(std::move(onRow)), lostFiles_(workflow::lostFilesOf(open)) {
    for (const auto& [signature, count] : check.dropped()) {
        coverage_[signature].first = count;
    }
}

LinkView Handover::viewOf(const record::LinkRecord& whole) {
    LinkView link{*this, whole, workflow::historyOf(open, whole.link), {}, {}, check.resultOf(whole)};
    require(link.history);
    return link;
}

void Handover::withholdSharedFiles() {
    if (area != record::Area{}) {
        withheldFiles = workflow::filesSharedBeyond(open, area);
    }
}

void Handover::noteIfAbsent(const std::string& hash, const std::string& name) {
    if (pathOf(hash, name).empty() && !lostFiles_.contains(hash)) {
        absent.insert(hash);
    }
}

bool Handover::shows(const record::Event& event) const {
    const auto& subject = event.header.subject;
    if (record::holdsSecret(event)) {
        return false;
    }
    if (area == record::Area{}) {
        return true;
    }
    if (const auto filed = record::decodeAs<record::JobFiles>(event)) {
        return std::ranges::find_first_of(filed->files, files, {}, &record::JobFile::file,
                                          &record::JobFile::file) != filed->files.end();
    }
    if (const auto withdrawal =
            subject == record::subject::files ? record::decodeAs<record::Withdrawal>(event) : std::nullopt) {
        const auto target = workflow::eventWithId(open, withdrawal->event);
        return target && target->header.kind == record::JobFiles::kind && shows(*target);
    }
    if (subject == record::subject::resolutions) {
        return false; // They may be about other areas. The signatures repeat those that count.
    }
    if (subject == record::subject::assignments) {
        return false; // They name the other cabinets, and bear on no result.
    }
    if (subject == record::subject::signoffs) {
        return shownSignatures_.contains(event.id);
    }
    return !record::subject::cableKeyOf(subject) || subjects_.contains(subject);
}

/// Counts the withheld events that concern the area, as any of them could hide a FAIL or a revocation.
void Handover::countWithheld() {
    namespace subject = record::subject;
    for (const auto& [name, count] : workflow::countWithheldBySubject(open)) {
        const bool isOthers = name == subject::files || name == subject::signoffs ||
                              name == subject::assignments || name == subject::resolutions ||
                              (subject::cableKeyOf(name) && !subjects_.contains(name));
        if (name != subject::people && name != subject::credentials &&
            (area == record::Area{} || !isOthers)) {
            withheldInArea += count;
        }
    }
}

const std::map<std::string, std::int64_t>& Handover::reachOf(const Signature& signature) {
    const auto [reach, isNew] = reach_.try_emplace(signature.id);
    for (const auto& id : isNew ? signature.signoff.heads : std::vector<EventId>{}) {
        if (const auto head = workflow::headerWithId(open, id)) {
            auto& sequence = reach->second[head->device + head->stream];
            sequence = std::max(sequence, head->sequence);
        }
    }
    return reach->second;
}

void Handover::add(Table table, const Row& row) {
    if (keepsRows && isOneOf(table, {Table::About, Table::Exceptions, Table::Signatures})) {
        kept[table].push_back(row);
    }
    onRow_(table, row);
}

void Handover::require(const record::History& history) {
    for (const auto& entry : history.entries) {
        for (const auto& hash :
             entry.payload ? record::evidenceOf(*entry.payload) : std::vector<std::string>{}) {
            const bool isWithheld = withheldFiles.contains(hash) && entry.as<record::Inspection>() == nullptr;
            if (pathOf(hash, fileNameIn(entry)).empty() && entry.hasEffect() && !isWithheld) {
                noteIfAbsent(hash);
            }
        }
    }
}

void Handover::addLink(const LinkView& link) {
    const auto& whole = link.whole;
    require(link.history);
    for (std::size_t index = 0; index < whole.link.cables.size(); ++index) {
        const auto& state = whole.state.cables[index];
        subjects_.insert(record::subject::ofCable(whole.link.cables[index].key));
        if (state.part && !state.part->serial.empty()) {
            serialsInUse_.insert(folded(state.part->serial));
            if (subjects_.insert(record::subject::ofCable(record::partKey(state.part->serial))).second) {
                require(workflow::receiptHistoryOf(open, state.part->serial));
            }
        }
        for (std::size_t end = 0; end < state.ends.size(); ++end) {
            const auto& place = whole.link.cables[index].ends[end].place;
            if (area.contains(place)) {
                cabinets_.insert(place.cabinet);
            }
            if (const auto slot = workflow::nicSlotAt(open, place)) {
                slotsInUse_.insert(record::keyOf(*slot));
            }
            for (const auto& part : state.ends[end].parts) {
                serialsInUse_.insert(folded(part.serial));
            }
        }
    }
    for (auto it = signatures.begin(); whole.link.planned && it != signatures.end(); ++it) {
        coverage_[it->id].first += it->names(whole.link) ? 1 : 0;
        coverage_[it->id].second += it->covers(whole) ? 1 : 0;
    }
    addRowsOf(link, [this](Table table, const Row& row) { add(table, row); });
}

/// Adds the files that belong to no link.
void Handover::addJobsFiles() {
    const bool isWhole = area == record::Area{};
    for (const auto& file : workflow::jobFilesOf(open)) {
        if (isWhole || file.filing == record::Filing::Job || cabinets_.contains(file.cabinet)) {
            files.push_back(file);
            if (!withheldFiles.contains(file.file)) {
                noteIfAbsent(file.file, file.name);
            }
        }
    }
}

/// Signers who gave the same resolution share a row.
void Handover::addOpenItems() {
    for (const auto& item : check.openItems()) {
        std::map<std::string, std::pair<std::vector<std::string>, std::int64_t>> signersOf;
        for (const auto& it : signatures) {
            const auto resolution = it.signoff.openItems.find(item.id);
            if (resolution == it.signoff.openItems.end()) {
                continue;
            }
            shownSignatures_.insert(it.id);
            auto& [signers, lastMs] = signersOf[resolution->second];
            if (std::ranges::count(signers, it.signoff.signer) == 0) {
                signers.push_back(it.signoff.signer);
            }
            lastMs = it.header.unixMs;
        }
        if (check.isResolved(item)) {
            ++resolvedItems;
        } else {
            ++unresolvedItems;
        }
        const auto kind = "Open item: " + words::of(item.what);
        const auto& link = item.link.empty() ? item.cable : item.link;
        if (signersOf.empty()) {
            add(Table::Exceptions, {link, kind, item.text, nullptr, "", ""});
        }
        for (const auto& [resolution, signers] : signersOf) {
            add(Table::Exceptions,
                {link, kind, item.text, resolution, joined(signers.first, "; "), isoTime(signers.second)});
        }
    }
}

void Handover::addUnplacedParts() {
    const auto unused = workflow::unusedPartsOf(open, serialsInUse_, slotsInUse_);
    for (const auto& slot : unused.slots) {
        add(Table::Nics, unusedSlotRow(slot));
    }
    for (const auto& [listed, isRejectedOnReceipt] : unused.parts) {
        add(Table::Parts,
            unplacedPartRow(listed.part, joined({listed.spare ? "Spare" : "Not installed",
                                                 isRejectedOnReceipt ? "rejected on receipt" : ""},
                                                ", ")));
    }
}

void Handover::addAbout() {
    using workflow::LinkVerdict;
    for (const auto& row :
         std::vector<Row>{{"Status", status()},
                          {"Job", open.job.name},
                          {"Scope", words::areaNameOf(area)},
                          {"Links", counts.links},
                          {"Root fingerprint", record::fingerprintOf(open.job)},
                          {"Job ID", open.job.id},
                          {"Plan", open.job.plan},
                          {"Policy", open.job.policy},
                          {"Target level", fmt::format("L{}", policy.targetLevel)},
                          {"Links that pass", counts.with(LinkVerdict::Pass)},
                          {"Links that pass by exception", counts.with(LinkVerdict::PassByException)},
                          {"Links that are incomplete", counts.with(LinkVerdict::Incomplete)},
                          {"Links that fail", counts.with(LinkVerdict::Fail)}}) {
        add(Table::About, row);
    }
    const auto addIfGiven = [&](const char* item, const std::string& value) {
        if (!value.empty()) {
            add(Table::About, {item, value});
        }
    };
    addIfGiven("Contractor", policy.details.contractor);
    addIfGiven("Customer", policy.details.customer);
    addIfGiven("Site", policy.details.site);
    addIfGiven("Contract", policy.details.contract);
    addIfGiven("Cables that are not in the job's scope", words::outOfScopeOf(policy));
    addIfGiven("Continues job", open.job.continues.value_or(JobId()));
}

void Handover::run(const std::function<void(const LinkView&)>& onLink) {
    // This unpacks the whole plan, so it comes before the links have filled the memory.
    const auto sources = workflow::sourceFilesOf(open, area == record::Area{});
    const auto context = workflow::contextOf(open);
    forEachHistoryIn(open, area, context, [&](ReadLink& read) {
        const auto& place = read.place;
        const LinkView link{*this,
                            read.whole,
                            std::move(*read.history),
                            place.hall,
                            place.hall.empty() && place.cabinet.empty()
                                ? "No cabinet"
                                : words::of(record::Area{place.hall, place.cabinet}),
                            check.resultOf(read.whole)};
        counts.add(link.result);
        addLink(link);
        onLink(link);
    });
    for (const auto& key :
         area == record::Area{} ? workflow::unplannedCablesOf(open) : std::vector<CableKey>{}) {
        const auto cable = workflow::cableByKey(open, key).value();
        const LinkView link{*this,
                            cable.whole,
                            context.historyOf(cable.whole.link),
                            {},
                            cable.isLoosePart() ? "Parts on receipt, and test cords" : "Not in the plan",
                            check.resultOf(cable.whole)};
        if (cable.isLoosePart()) {
            require(link.history);
            addExceptionsOf(link, [this](Table table, const Row& row) { add(table, row); });
        } else {
            addLink(link);
        }
        onLink(link);
    }
    addJobsFiles();
    for (const auto& source : sources) {
        // Asking for a file's path also puts the file into the package.
        if (pathOf(source.hash).empty() && source.isInForce) {
            noteIfAbsent(source.hash);
        }
    }
    addOpenItems();
    countWithheld();
    if (area == record::Area{}) {
        addUnplacedParts();
    }
    for (const auto& it : signatures) {
        if (coverage_[it.id].first > 0) {
            shownSignatures_.insert(it.id);
            add(Table::Signatures, signatureRow(it, coverage_[it.id]));
        }
    }
    addAbout();
}

PackageStanding Handover::standing() const {
    return {.targetLevel = policy.targetLevel,
            .isPractice = open.job.practice,
            .unsignedLinks = counts.unsignedLinks,
            .linksAtLevel = counts.links - counts.unsignedLinks - counts.signedAsExceptions,
            .exceptions = counts.signedAsExceptions,
            .unresolvedItems = unresolvedItems,
            .resolvedItems = resolvedItems,
            .withheldEvents = withheldInArea,
            .missingFiles = std::ssize(absent)};
}

std::string Handover::whyDraft() const {
    const Untranslated sameEverywhere;
    return standing().whyDraft();
}

std::string Handover::status() const {
    const Untranslated sameEverywhere;
    return standing().text();
}

} // namespace ferrule::report
