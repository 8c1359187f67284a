#include "record/signatures.h"

#include "record/seal.h"

namespace ferrule::record {

bool Signature::covers(const LinkRecord& record) const {
    const auto seal = signoff.seals.find(record.link.key);
    return policyHolds && seal != signoff.seals.end() && seal->second == sealOf(record);
}

std::vector<Signature> signaturesOf(EventLog& log, const EventId& job, const LinkPolicy& now) {
    std::vector<Signature> signatures;
    for (auto& entry : History({log.about(job, subject::signoffs)}, log.authorityOf(job)).entries) {
        if (entry.effective<Signoff>() != nullptr) {
            const auto event = log.find(entry.event.header.policy.value_or(""));
            const auto then = event ? decodeAs<Policy>(*event) : std::nullopt;
            signatures.push_back({entry.event.id, entry.event.header,
                                  std::get<Signoff>(std::move(*entry.payload)), then && then->links == now});
        }
    }
    return signatures;
}

std::string sealOf(const Link& link, const History& history) {
    if (history.entries.empty()) {
        return {};
    }
    std::set<std::string_view> ids;
    for (const auto& entry : history.entries) {
        ids.insert(entry.event.id);
    }
    auto text = jsonOf(link);
    std::ranges::for_each(ids, [&](std::string_view it) { text += it; });
    return sha256(text);
}

void SignedIndex::clear() {
    sql_.script(R"sql(
DROP TABLE IF EXISTS cached_signed;
CREATE TABLE cached_signed (job TEXT NOT NULL, link TEXT NOT NULL, seal TEXT NOT NULL, PRIMARY KEY (job, link, seal)) WITHOUT ROWID;
)sql");
}

std::set<std::string> SignedIndex::replace(const EventId& job, const std::vector<Signature>& signatures) {
    using Sealed = std::pair<std::string, std::string>;
    std::map<Sealed, std::set<Party>> parties;
    for (const auto& it : signatures) {
        const auto& signoff = it.signoff;
        for (const auto& [link, seal] : signoff.seals) {
            if (it.policyHolds && signoff.level == signedLevel && signoff.party &&
                !signoff.exceptions.contains(link)) {
                parties[{link, seal}].insert(*signoff.party);
            }
        }
    }
    std::erase_if(parties, [](const auto& it) { return it.second.size() < namesOf(Party{}).size(); });
    std::vector<Sealed> gone;
    for (auto rows = sql_.query("SELECT link, seal FROM cached_signed WHERE job = ?", job); rows.next();) {
        if (Sealed sealed{rows.text(0), rows.text(1)}; parties.erase(sealed) == 0) {
            gone.push_back(std::move(sealed));
        }
    }
    std::set<std::string> changed;
    for (const auto& [link, seal] : gone) {
        sql_.run("DELETE FROM cached_signed WHERE job = ? AND link = ? AND seal = ?", job,
                 *changed.insert(link).first, seal);
    }
    for (const auto& entry : parties) {
        sql_.run("INSERT INTO cached_signed VALUES (?, ?, ?)", job, *changed.insert(entry.first.first).first,
                 entry.first.second);
    }
    return changed;
}

bool SignedIndex::has(const EventId& job, const std::string& link, const std::string& seal) {
    return sql_.integer("SELECT 1 FROM cached_signed WHERE job = ? AND link = ? AND seal = ?", job, link,
                        seal) != 0;
}

} // namespace ferrule::record
