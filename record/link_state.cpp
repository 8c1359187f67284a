#include "record/link_state.h"

#include "record/causality.h"

#include <algorithm>

namespace ferrule::record {
namespace {

using Indices = std::vector<std::size_t>;

template <typename Kind>
const Kind* effective(const Entry& entry) {
    return entry.payload && entry.withoutEffect.empty() ? std::get_if<Kind>(&*entry.payload) : nullptr;
}

/// `events` are already in their causal order.
std::vector<Entry> entriesOf(std::vector<Event> events, const Authority& authority) {
    std::vector<Entry> entries;
    for (auto& event : events) {
        auto payload = decode(event);
        auto& entry = entries.emplace_back(Entry{std::move(event)});
        if (!payload) {
            entry.withoutEffect = payload.error().message;
            continue;
        }
        if (!authority.allows(entry.event, powerNeededFor(*payload))) {
            entry.withoutEffect = "the device that signed it was not allowed to";
        }
        entry.payload = std::move(*payload);
    }
    for (const auto& entry : entries) {
        if (const auto* withdrawal = effective<Withdrawal>(entry)) {
            const auto target =
                std::ranges::find(entries, withdrawal->event, [](const Entry& it) { return it.event.id; });
            if (target != entries.end() && faceOf(*target) != nullptr) {
                target->withdrawnFor = withdrawal->reason;
                target->withdrawnAt = &entry - entries.data();
            }
        }
    }
    return entries;
}

/// The events that bear on one face, by what they mean for it.
struct FaceEvents {
    Indices passes;
    Indices fails;
    Indices doubts; ///< Neither of the two, but no earlier result stands after them.
    Indices cleanings;
    Indices replacements;
    Indices withdrawnFails;
    Indices withdrawnCleanings;

    void add(std::size_t index, const Entry& entry, const End& end, Side side, bool planned) {
        const auto* installation = effective<Installation>(entry);
        if (installation != nullptr && installation->replaces) {
            const bool isCable = installation->part.kind == PartKind::Cable;
            if (side == Side::Plug ? isCable : !isCable && installation->endKey == end.key) {
                replacements.push_back(index);
            }
        }
        if (entry.event.damaged) {
            doubts.push_back(index); // It may have been a FAIL.
        }
        const auto* face = faceOf(entry);
        if (face == nullptr || face->endKey != end.key || face->side != side ||
            !entry.withoutEffect.empty()) {
            return;
        }
        const auto* inspection = effective<Inspection>(entry);
        if (inspection == nullptr) {
            (entry.withdrawnFor ? withdrawnCleanings : cleanings).push_back(index);
        } else if (inspection->grade.verdict == Verdict::Fail) {
            (entry.withdrawnFor ? withdrawnFails : fails).push_back(index);
        } else if (inspection->grade.verdict == Verdict::Pass && !entry.withdrawnFor) {
            (!planned || face->type == end.type ? passes : doubts).push_back(index);
        }
    }

    /// Withdrawing a FAIL leaves the face to be inspected again: no pass from before that stands, not even
    /// one that the FAIL was holding back.
    void doubtWithdrawnFails(const std::vector<Entry>& entries, const Causality& order) {
        for (const auto fail : withdrawnFails) {
            doubts.push_back(fail);
            const auto stale = std::stable_partition(passes.begin(), passes.end(), [&](std::size_t pass) {
                return !order.precedes(fail, pass) || order.precedes(entries[fail].withdrawnAt, pass);
            });
            doubts.insert(doubts.end(), stale, passes.end());
            passes.erase(stale, passes.end());
        }
    }
};

Indices joined(std::initializer_list<const Indices*> lists) {
    Indices all;
    for (const auto* list : lists) {
        all.insert(all.end(), list->begin(), list->end());
    }
    std::ranges::sort(all);
    return all;
}

/// The cleanings of the visit that `upTo` belongs to, or of the present one. A pass ends a visit.
int cleaningsOfVisit(const FaceEvents& face, const std::vector<Entry>& entries, const Causality& order,
                     std::optional<std::size_t> upTo) {
    const auto known = [&](std::size_t index) { return !upTo || order.precedes(index, *upTo); };
    auto endings = joined({&face.passes, &face.replacements});
    std::erase_if(endings, std::not_fn(known));
    // Taking a cleaning back afterwards does not lift a hold.
    auto cleanings = face.cleanings;
    std::ranges::copy_if(face.withdrawnCleanings, std::back_inserter(cleanings),
                         [&](std::size_t cleaning) { return !known(entries[cleaning].withdrawnAt); });
    return static_cast<int>(std::ranges::count_if(cleanings, [&](std::size_t cleaning) {
        return known(cleaning) && !order.precedesAny(cleaning, endings);
    }));
}

/// After the allowed cleanings, or sooner if two in a row changed nothing: that is probably damage.
bool holds(const FaceEvents& face, const std::vector<Entry>& entries, const Causality& order,
           std::size_t fail) {
    const auto& inspection = *effective<Inspection>(entries[fail]);
    auto before = joined({&face.passes, &face.fails, &face.doubts, &face.replacements});
    std::erase_if(before, [&](std::size_t it) { return !order.precedes(it, fail); });
    const bool twice =
        inspection.unchanged && std::ranges::any_of(order.latestOf(before), [&](std::size_t it) {
            return std::ranges::binary_search(face.fails, it) &&
                   effective<Inspection>(entries[it])->unchanged;
        });
    return twice || cleaningsOfVisit(face, entries, order, fail) >= inspection.allowedCleanings;
}

/// Whether the grain says that two results since the part was new are not of one plug.
bool showsTwoPlugs(const FaceEvents& face, const std::vector<Entry>& entries, const Causality& order) {
    const Fingerprint* last = nullptr;
    for (const auto index : joined({&face.passes, &face.fails})) {
        const auto& print = effective<Inspection>(entries[index])->grade.fingerprint;
        if (print.empty() || order.precedesAny(index, face.replacements)) {
            continue;
        }
        if (last != nullptr && likenessOf(*last, print).same == false) {
            return true;
        }
        last = &print;
    }
    return false;
}

FaceState faceState(const FaceEvents& face, const std::vector<Entry>& entries, const Causality& order,
                    std::set<Flag>& flags) {
    const auto inspectionAt = [&](std::size_t index) { return effective<Inspection>(entries[index]); };
    const auto anyOpenCleaning = [&](const Indices& results) {
        return std::ranges::any_of(face.cleanings,
                                   [&](std::size_t it) { return !order.precedesAny(it, results); });
    };
    FaceState state{.cleanings = cleaningsOfVisit(face, entries, order, {}),
                    .freshlyCleaned = anyOpenCleaning(
                        joined({&face.passes, &face.fails, &face.doubts, &face.replacements}))};

    // Results that did not know of each other are all the latest, and the worst of them stands.
    std::map<Status, std::size_t> latest;
    for (const auto index :
         order.latestOf(joined({&face.passes, &face.fails, &face.doubts, &face.replacements}))) {
        if (std::ranges::binary_search(face.fails, index)) {
            latest[Status::Failed] = index;
        } else {
            latest[std::ranges::binary_search(face.passes, index) ? Status::Passed : Status::Todo] = index;
        }
    }
    if (latest.contains(Status::Passed) && latest.contains(Status::Failed)) {
        flags.insert(Flag::Conflict);
    }
    for (const auto fail : face.fails) {
        if (!order.precedesAny(fail, face.replacements) && holds(face, entries, order, fail)) {
            latest[Status::Held] = fail;
        }
    }
    // An inspection follows every cleaning.
    if (latest.empty() || latest.rbegin()->first == Status::Todo ||
        (latest.rbegin()->first == Status::Passed && state.freshlyCleaned)) {
        return state;
    }
    const auto [status, index] = *latest.rbegin();
    state.status = status;
    state.inspection = entries[index].event.id;
    if (!inspectionAt(index)->cleanedFirst) {
        flags.insert(Flag::NotCleaned);
    }
    return state;
}

void install(const Installation& installation, const Cable& cable, CableState& state) {
    if (installation.part.kind == PartKind::Cable) {
        state.part = installation.part;
    } else if (const auto end = std::ranges::find(cable.ends, installation.endKey, &End::key);
               end != cable.ends.end()) {
        auto& parts = state.ends[end - cable.ends.begin()].parts;
        std::erase_if(parts, [&](const Part& part) { return part.kind == installation.part.kind; });
        parts.push_back(installation.part);
    }
}

CableState cableState(const Cable& cable, bool planned, std::vector<Event> events,
                      const Authority& authority) {
    const Causality order(events);
    const auto entries = entriesOf(std::move(events), authority);
    CableState state;
    for (const auto& end : cable.ends) {
        const auto stateOf = [&](Side side) {
            FaceEvents face;
            for (std::size_t index = 0; index < entries.size(); ++index) {
                face.add(index, entries[index], end, side, planned);
            }
            face.doubtWithdrawnFails(entries, order);
            if (showsTwoPlugs(face, entries, order)) {
                state.flags.insert(Flag::OtherPlug);
            }
            return faceState(face, entries, order, state.flags);
        };
        state.ends.push_back({stateOf(Side::Plug), stateOf(Side::Port)});
    }
    for (const auto& entry : entries) {
        if (const auto* installation = effective<Installation>(entry)) {
            install(*installation, cable, state);
        }
        if (!entry.withoutEffect.empty()) {
            state.flags.insert(Flag::EventWithoutEffect);
        }
    }
    if (!planned) {
        state.flags.insert(Flag::Unplanned);
    }
    return state;
}

} // namespace

LinkState linkState(const Link& link, std::vector<std::vector<Event>> events, const Authority& authority) {
    LinkState state;
    bool everyPlugPassed = true;
    for (std::size_t index = 0; index < link.cables.size(); ++index) {
        state.cables.push_back(
            cableState(link.cables[index], link.planned, std::move(events.at(index)), authority));
        for (const auto& end : state.cables.back().ends) {
            everyPlugPassed = everyPlugPassed && end.plug.status <= Status::Passed;
        }
    }
    if (everyPlugPassed && link.planned && !link.lacksCable) {
        state.level = 2;
    }
    return state;
}

std::vector<Entry> historyOf(std::vector<Event> events, const Authority& authority) {
    const Causality order(events);
    return entriesOf(std::move(events), authority);
}

const Face* faceOf(const Entry& entry) {
    if (!entry.payload) {
        return nullptr;
    }
    if (const auto* cleaning = std::get_if<Cleaning>(&*entry.payload)) {
        return &cleaning->face;
    }
    const auto* inspection = std::get_if<Inspection>(&*entry.payload);
    return inspection == nullptr ? nullptr : &inspection->face;
}

std::optional<Link> linkFromWork(const std::string& cableKey, std::span<const Entry> history) {
    std::optional<Link> link;
    for (const auto& entry : history) {
        const auto* face = faceOf(entry);
        if (face == nullptr || !entry.withoutEffect.empty()) {
            continue;
        }
        link = link ? link : unplannedLink(cableKey, face->label, face->type);
        auto& cable = link->cables.front();
        link->label = cable.label = face->label;
        // A cable that was once planned keeps its ends as they were then, swapped or not.
        auto same = std::ranges::find(cable.ends, face->endKey, &End::key);
        if (same == cable.ends.end()) {
            same = cable.ends.insert(same, End{face->endKey});
        }
        if (const auto namesake = std::ranges::find(cable.ends, face->endName, &End::name);
            namesake != cable.ends.end()) {
            namesake->name = same->name;
        }
        *same = {face->endKey, face->endName, face->place, face->type, {}, positionsOf(face->type.connector)};
        std::erase_if(cable.ends, [](const End& end) { return end.name.empty(); });
        std::ranges::sort(cable.ends, {}, &End::name);
    }
    return link;
}

} // namespace ferrule::record
