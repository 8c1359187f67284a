#include "workflow/queries/open_items.h"

#include "core/dates.h"
#include "core/json.h"
#include "core/retell.h"
#include "core/say.h"
#include "core/text.h"
#include "record/codec/stored_json.h"
#include "record/model/crypto.h"
#include "record/rules/doubts.h"
#include "record/rules/lost_work.h"
#include "record/rules/timeline.h"
#include "record/store/job_lists.h"
#include "record/store/old_devices.h"
#include "record/store/store.h"
#include "record/store/stray_links.h"
#include "workflow/imports/site_files.h"
#include "workflow/present/lost_work_words.h"
#include "workflow/present/wording.h"
#include "workflow/queries/resolutions.h"

#include <limits>

namespace ferrule::workflow {
namespace {

using record::Flag;
using record::LinkRecord;
using What = OpenItem::What;

std::string idOf(What what, const std::string& about) {
    constexpr std::size_t length = 10;
    return record::sha256(nameOf(what) + "\n" + about).substr(0, length);
}

/// What has failed or is held. Empty if nothing has.
std::string failuresOf(const LinkRecord& whole, const record::LinkPolicy& policy) {
    std::vector<std::string> texts;
    for (std::size_t cable = 0; cable < whole.link.cables.size(); ++cable) {
        const auto& ends = whole.state.cables[cable].ends;
        for (std::size_t end = 0; end < ends.size(); ++end) {
            if (ends[end].hasRejectedFace()) {
                const bool isHeld = ends[end].plug.status == record::Status::Held ||
                                    ends[end].port.status == record::Status::Held;
                const auto worst = isHeld ? record::Status::Held : record::Status::Failed;
                texts.push_back(say("End {}: {}", whole.link.cables[cable].ends[end].name, words::of(worst)));
            }
        }
    }
    for (const auto& [test, result] : whole.state.tests) {
        if (result.outcome == record::Outcome::Fail) {
            texts.push_back(words::of(test) + ": " + words::of(test, result, {whole.link, policy}));
        }
    }
    if (whole.state.hasErrors) {
        texts.push_back(say("Errors were reported"));
    }
    return joined(texts, "; ");
}

/// Evidence of one link that is evidence of something else too.
struct Reuse {
    record::EvidenceUse::Kind kind = record::EvidenceUse::Kind::Picture;
    std::string otherLink; ///< The label of the first other link that uses it. Empty if only this one does.
    std::int64_t otherLinks = 0;
};

/// What an item needs of its link. A site can have an item for each link, and whole records would fill the
/// memory.
struct ItemLink {
    ItemLink(const record::Link& link, std::string hash)
        : key(link.key), label(link.label), eventsHash(std::move(hash)), isPlanned(link.planned) {
        for (const auto& cable : link.cables) {
            std::ranges::transform(cable.ends, std::back_inserter(places), &record::End::place);
        }
    }
    explicit ItemLink(const LinkRecord& whole) : ItemLink(whole.link, whole.state.eventsHash) {}

    std::string key;
    std::string label;
    std::string eventsHash;
    bool isPlanned;
    std::vector<record::Place> places;
};

struct ReusingLink {
    ItemLink link;
    std::vector<Reuse> reuses; ///< At most one of each kind.
    bool hasLookalike = false;
};

std::string textOf(const Reuse& reuse) {
    using Kind = record::EvidenceUse::Kind;
    std::string other = reuse.otherLink;
    if (reuse.otherLinks > 1) {
        other = say("{} and {} more", other, reuse.otherLinks - 1);
    } else if (other.empty()) {
        other = say("another part of this link");
    }
    switch (reuse.kind) {
    case Kind::Picture: return say("One of its pictures also counts for {}", other);
    case Kind::File: return say("One of its test files also counts for {}", other);
    default: return say("Its module's serial is also that of {}", other);
    }
}

/// "End A, Port B"
std::string facesLackingReports(const record::CableRecord& cable) {
    std::vector<std::string> names;
    for (const auto& end : cable.cable().ends) {
        const auto& state = cable.stateOf(end);
        names.push_back(state.plug.lacksReport ? say("End {}", end.name) : "");
        names.push_back(state.port.lacksReport ? say("Port {}", end.name) : "");
    }
    return joined(names, ", ");
}

class ItemFinder {
public:
    explicit ItemFinder(const OpenJob& open)
        : open_(open), cache_(open.store.cache()), job_(cache_.job(open.job.id).value()),
          resolutions_(resolutionsOf(open)) {}

    std::vector<OpenItem> find() {
        addOfPlan();
        addWaitingFiles();
        addStrayFailures();
        addReuse();
        addFlagged(Flag::OtherPlug, What::OtherPlug);
        addFlagged(Flag::MatedAtWrongPort, What::WrongPort);
        addFlagged(Flag::OldTest, What::OldTest);
        addFlagged(Flag::UnreadFile, What::UnreadFile);
        addFlagged(Flag::OtherLimits, What::OtherLimits);
        addFlagged(Flag::PortNotInspected, What::PortNotInspected);
        addFlagged(Flag::LostWork, What::LostWork);
        addFlagged(Flag::LegReplacedAlone, What::LegReplacedAlone);
        addRepairs();
        addMissingReports();
        addOldDevices();
        for (auto& item : items_) {
            if (const auto found = resolutions_.find(item.id); found != resolutions_.end()) {
                takeResolution(found->second, item);
            }
        }
        return std::move(items_);
    }

private:
    static void takeResolution(const LeadsResolution& resolution, OpenItem& item) {
        item.resolution = resolution.text;
        item.resolvedBy = resolution.by;
    }

    /// Set if the crew lead has compared each of the link's plugs with those that it looks like.
    [[nodiscard]] std::optional<LeadsResolution> checkOf(const LinkRecord& whole) const {
        std::optional<LeadsResolution> check;
        for (std::size_t index = 0; index < whole.link.cables.size(); ++index) {
            if (!lookalikes_.contains(whole.link.cables[index].key)) {
                continue;
            }
            check = checkOfLookalikes(open_, whole.state.cables[index], resolutions_);
            if (!check) {
                break;
            }
        }
        return check;
    }

    /// Returns no places unless all are in the plan, because an item at an unknown place may belong to any
    /// area.
    [[nodiscard]] std::vector<record::Place> plannedAmong(std::vector<record::Place> places) const {
        const bool areAllKnown = std::ranges::all_of(places, [&](const record::Place& it) {
            return !it.cabinet.empty() &&
                   open_.store.cache().ends().progress(job_.id, {it.hall, it.cabinet}).plugs() > 0;
        });
        return areAllKnown ? std::move(places) : std::vector<record::Place>{};
    }

    void addOfLink(What what, const ItemLink& link, const std::string& cable, std::string text,
                   const std::string& detail = {}) {
        items_.push_back({what, idOf(what, joined({link.key, link.eventsHash, detail}, "\n")), cable,
                          std::move(text), link.label, link.places});
    }

    void addOfPlan() {
        for (const auto& row : cache_.leftOutRows(job_.id)) {
            // The ID ignores the row's number, so that it survives a move in the file. Identical rows are
            // counted to keep their IDs apart.
            const auto content = Json::array({row.cable, row.ends, row.ends.empty() ? row.row : ""}).dump();
            const auto id = idOf(What::LeftOutRow, content + std::to_string(++rowsAlike_[content]));
            items_.push_back({What::LeftOutRow,
                              id,
                              row.cable,
                              say("Schedule, {}: {}", retold(row.row), retold(row.why)),
                              {},
                              plannedAmong(row.ends)});
        }
        if (job_.rivalPlans > 0) {
            items_.push_back(
                {What::RivalPlans,
                 idOf(What::RivalPlans, job_.plan.value_or(EventId()) + std::to_string(job_.rivalPlans)),
                 {},
                 say("Two devices revised the plan at the same time, and only one revision counts. Import "
                     "the right schedule again")});
        }
    }

    void addWaitingFiles() {
        for (const auto& file : waitingFiles(open_)) {
            items_.push_back({What::WaitingFile,
                              idOf(What::WaitingFile, file.file),
                              {},
                              say("{} waits: {}", file.name, retold(file.why))});
        }
    }

    /// Adds an item for each repair that lost work. A planned cable's lost events are left out, because that
    /// cable has its own item until the work is redone.
    void addRepairs() {
        for (auto [id, header, lost] : record::repairsOf(open_.store.log(), job_.id)) {
            std::erase_if(lost.events, [&](const record::EventOutline& it) {
                const auto cable =
                    cache_.cable(job_.id, record::subject::cableKeyOf(it.subject).value_or(CableKey()));
                return cable && cable->whole.link.planned;
            });
            if (const auto texts = words::of(lost); !texts.empty()) {
                items_.push_back(
                    {What::LostWork,
                     idOf(What::LostWork, id),
                     {},
                     say("The repair of device {:.9} on {:.10} could not rescue: {}",
                         record::fingerprintOf(header.device), isoTime(header.unixMs), someOf(texts))});
            }
        }
    }

    void addOldDevices() {
        for (const auto& device : record::devicesTooOldFor(open_.store.log(), job_)) {
            const auto fingerprint = record::fingerprintOf(device.device).substr(0, 9);
            items_.push_back(
                {What::OldDevice,
                 idOf(What::OldDevice, device.device),
                 {},
                 say("Device {} has a Ferrule that is too old for this job's cables, so its passes and "
                     "its imports may not count. Update it",
                     joined({device.name, fingerprint}, " "))});
        }
    }

    void addStrayFailures() {
        const auto policy = open_.policy().links;
        for (const auto& [whole, wasPlanned] : record::strayLinksOf(cache_, open_.store.log(), job_)) {
            const auto failures = failuresOf(whole, policy);
            if (failures.empty()) {
                continue;
            }
            addOfLink(wasPlanned ? What::RemovedFail : What::UnplannedFail, ItemLink(whole), whole.link.label,
                      wasPlanned ? say("A revision dropped it from the plan. {}", failures)
                                 : say("It is not in the plan. {}", failures));
            items_.back().link.clear();
            items_.back().places = plannedAmong(std::move(items_.back().places));
        }
    }

    void noteShared(const record::SharedEvidence& evidence) {
        std::map<std::string, ReusingLink*> byLabel;
        for (const auto& key : evidence.linkKeys) {
            auto& user = reusing_.at(key);
            byLabel[user.link.label] = &user;
        }
        for (const auto& [label, user] : byLabel) {
            const auto other = byLabel.begin()->first == label ? std::next(byLabel.begin()) : byLabel.begin();
            if (std::ranges::count(user->reuses, evidence.kind, &Reuse::kind) == 0) {
                user->reuses.push_back(
                    {evidence.kind, other == byLabel.end() ? "" : other->first, std::ssize(byLabel) - 1});
            }
        }
    }

    void addReuse() {
        const auto shared = cache_.evidenceUses().shared(job_.id);
        std::set<std::string> keys;
        for (const auto& evidence : shared) {
            keys.insert(evidence.linkKeys.begin(), evidence.linkKeys.end());
        }
        lookalikes_ = cache_.cablesWithLookalikes(job_.id);
        for (const auto& cableKey : lookalikes_) {
            keys.insert(cache_.linkKeyOf(job_.id, cableKey));
        }
        keys.erase("");
        for (const auto& key : keys) {
            const auto row = cache_.rowOf(job_.id, key).value();
            const auto link = row.link();
            const bool hasLookalike = std::ranges::any_of(
                link.cables, [&](const record::Cable& it) { return lookalikes_.contains(it.key); });
            reusing_.emplace(key, ReusingLink{{link, row.brief().eventsHash}, {}, hasLookalike});
        }
        for (const auto& evidence : shared) {
            noteShared(evidence);
        }
        while (!reusing_.empty()) { // Each link's memory is free for the next item.
            if (const auto entry = reusing_.extract(reusing_.begin()); entry.mapped().link.isPlanned) {
                addReuseOf(entry.mapped());
            }
        }
    }

    void addReuseOf(const ReusingLink& user) {
        const auto& [link, reuses, hasLookalike] = user;
        std::vector<std::string> texts;
        std::string detail;
        for (const auto& reuse : reuses) {
            texts.push_back(textOf(reuse));
            detail += nameOf(reuse.kind) + std::to_string(reuse.otherLinks);
        }
        if (hasLookalike &&
            std::ranges::count(reuses, record::EvidenceUse::Kind::Picture, &Reuse::kind) == 0) {
            texts.push_back(say("One of its pictures shows a ferrule that has passed as another plug too"));
            detail += "ferrule";
        }
        addOfLink(What::ReusedEvidence, link, link.label, joined(texts, ". "), detail);
        if (const auto check =
                reuses.empty() ? checkOf(cache_.rowOf(job_.id, link.key).value().record()) : std::nullopt) {
            takeResolution(*check, items_.back());
        }
    }

    [[nodiscard]] std::string textOfFlag(What what, const LinkRecord& whole) const {
        switch (what) {
        case What::OtherPlug:
            return say("The pictures of one of its plugs show different ferrules, so the pass may be of "
                       "another plug");
        case What::WrongPort:
            return say(
                "The last port that was scanned was the wrong one, and the plug was mated all the same");
        case What::OtherLimits:
            return say("A plug passed under other limits than the job has now. Inspect it again");
        case What::PortNotInspected:
            return say("The job asks for port faces, and a plug was mated with no look at its port");
        case What::LostWork: return say("Some of its work was lost with a damaged record. Do it again");
        case What::LegReplacedAlone:
            return say("An older Ferrule replaced this leg and not the rest of its trunk. Record the "
                       "replacement again");
        default: break;
        }
        const auto history = open_.store.history(job_.id, whole.link);
        std::vector<std::string> texts;
        if (what == What::UnreadFile) {
            for (const auto index : record::unreadFiles(history)) {
                const auto& kept = *history.entries[index].as<record::Attachment>();
                texts.push_back(say("{} looks like a test and was not judged. Not understood: {}", kept.name,
                                    words::ofUnread(kept.unread)));
            }
            return joined(texts, ". ");
        }
        for (const auto index : record::testsOfDoubtfulDate(history, whole.state.tests)) {
            const auto& measured = *history.entries[index].as<record::Measurement>();
            const auto time = record::statedTimeOf(
                measured, measured.readings.empty() ? 0 : measured.readings.front().position);
            constexpr std::size_t lengthOfDay = 10;
            auto text = time ? say("{} is dated {}", measured.fileName,
                                   isoTime(1000 * time->from).substr(0, lengthOfDay))
                             : measured.fileName;
            if (std::ranges::count(texts, text) == 0) {
                texts.push_back(std::move(text));
            }
        }
        return say("{}, which is far from when the link was worked on. It is an old test, or the "
                   "instrument's clock is wrong",
                   joined(texts, ", "));
    }

    void addMissingReports() {
        std::set<CableKey> cables;
        for (const auto& label : cache_.flags().labelsLackingReports(job_.id)) {
            for (const auto& cable : cache_.cablesLabelled(job_.id, label)) {
                const auto faces = facesLackingReports(cable);
                if (faces.empty() || !cables.insert(cable.cable().key).second) {
                    continue;
                }
                addOfLink(What::MissingReport, ItemLink(cable.whole), cable.cable().label,
                          say("{}: passed by a probe whose report is not on record. Attach it", faces),
                          cable.cable().key);
                if (!cable.whole.link.planned) {
                    items_.back().link.clear();
                    items_.back().places = plannedAmong(std::move(items_.back().places));
                }
            }
        }
    }

    void addFlagged(Flag flag, What what) {
        std::set<std::string> links;
        auto labels = cache_.flags().labelsWith(job_.id, flag, std::numeric_limits<int>::max());
        std::ranges::sort(labels);
        for (const auto& label : labels) {
            for (const auto& cable : cache_.cablesLabelled(job_.id, label)) {
                const auto& whole = cable.whole;
                if (whole.link.planned && cable.state().flags.contains(flag) &&
                    links.insert(whole.link.key).second) {
                    addOfLink(what, ItemLink(whole), cable.cable().label, textOfFlag(what, whole));
                }
            }
        }
    }

    const OpenJob& open_;
    record::Cache& cache_;
    record::Job job_;
    Resolutions resolutions_;
    std::vector<OpenItem> items_;
    std::map<std::string, int> rowsAlike_;
    std::map<std::string, ReusingLink> reusing_; ///< By the link's key.
    std::set<CableKey> lookalikes_;
};

} // namespace

bool OpenItem::isIn(const record::Area& area) const {
    return area == record::Area{} || places.empty() || std::ranges::any_of(places, [&](record::Place place) {
               // A row that was left out may give its cabinet, and not its hall.
               if (place.hall.empty()) {
                   place.hall = area.hall;
               }
               return area.contains(place);
           });
}

std::vector<OpenItem> openItemsIn(const OpenJob& open, const record::Area& area) {
    if (area != record::Area{} && open.store.cache().ends().progress(open.job.id, area).plugs() == 0) {
        throw Failure(say("the plan has no {}", words::of(area)));
    }
    auto items = ItemFinder(open).find();
    std::erase_if(items, [&](const OpenItem& item) { return !item.isIn(area); });
    std::ranges::stable_sort(items, {}, [](const OpenItem& it) { return std::tie(it.what, it.cable); });
    return items;
}

Json openItemJson(const OpenItem& item) {
    return {{"what", item.what},
            {"cable", orNull(item.cable)},
            {"text", item.text},
            {"id", item.id},
            {"resolution", orNull(item.resolution)},
            {"resolved_by", orNull(item.resolvedBy)},
            {"title", words::of(item.what)}};
}

namespace words {

std::string of(What what) {
    switch (what) {
    case What::LeftOutRow: return say("Row left out");
    case What::RivalPlans: return say("Rival plans");
    case What::WaitingFile: return say("File waits");
    case What::UnplannedFail: return say("Failed, and not in the plan");
    case What::RemovedFail: return say("Failed, and dropped from the plan");
    case What::ReusedEvidence: return say("Evidence used twice");
    case What::OtherPlug: return say("Another plug");
    case What::WrongPort: return say("Wrong port");
    case What::OldTest: return say("Old test");
    case What::UnreadFile: return say("File not understood");
    case What::OtherLimits: return say("Other limits");
    case What::PortNotInspected: return say("Port not inspected");
    case What::LostWork: return say("Lost work");
    case What::OldDevice: return say("Device too old");
    case What::LegReplacedAlone: return say("Trunk replaced in part");
    case What::MissingReport: return say("Probe's report missing");
    }
    return {};
}

std::string titleOf(const OpenItem& item) {
    return joined({item.cable, of(item.what)});
}

} // namespace words
} // namespace ferrule::workflow
