#include "record/store/cache/signed_index.h"

#include <algorithm>

namespace ferrule::record {

namespace {

SignedSeal sealAt(const Rows& row) {
    return {row.text(0), row.integer(1) != 0, named<Party>(row.text(2)), EventId(row.text(3))};
}

std::string partyOf(const SignedSeal& seal) {
    return seal.party ? nameOf(*seal.party) : "";
}

} // namespace

void SignedIndex::clear() {
    sql_.script(R"sql(
DROP TABLE IF EXISTS cached_signed;
CREATE TABLE cached_signed (
    job TEXT NOT NULL, link TEXT NOT NULL, seal TEXT NOT NULL, earlier INTEGER NOT NULL, party TEXT NOT NULL,
    policy TEXT NOT NULL, PRIMARY KEY (job, link, seal, earlier, party, policy)) WITHOUT ROWID;
)sql");
}

SignedIndex::Changes SignedIndex::replace(const JobId& job, const std::vector<Signature>& signatures) {
    using Sealed = std::pair<std::string, SignedSeal>;
    std::set<Sealed> added;
    Changes changes;
    std::map<std::string, std::set<Party>> partiesOn;
    for (const auto& it : signatures) {
        const auto& signoff = it.signoff;
        changes.hasEarlierSeals = changes.hasEarlierSeals || signoff.rules == 0;
        for (const auto& [link, seal] : signoff.seals) {
            const bool isAtL5 = signoff.level == signedLevel && !signoff.exceptions.contains(link);
            const SignedSeal sealed{seal, signoff.rules == 0, isAtL5 ? signoff.party : std::nullopt,
                                    it.header.policy.value_or(EventId())};
            if (sealed.party) {
                partiesOn[link].insert(*sealed.party);
            }
            if (sealed.party || sealed.isEarlier) {
                added.emplace(link, sealed);
            }
        }
    }
    std::vector<Sealed> gone;
    for (auto rows =
             sql_.query("SELECT seal, earlier, party, policy, link FROM cached_signed WHERE job = ?", job);
         rows.next();) {
        if (Sealed sealed{rows.text(4), sealAt(rows)}; added.erase(sealed) == 0) {
            gone.push_back(std::move(sealed));
        }
    }
    const auto change = [&](const std::string& statement, const Sealed& sealed, bool isRemoval) {
        const auto& seal = sealed.second;
        sql_.run(statement, job, sealed.first, seal.seal, std::int64_t{seal.isEarlier ? 1 : 0}, partyOf(seal),
                 seal.policy);
        // One or two parties change nothing in a link's state, and most signatures are the first or the
        // second.
        if (isRemoval || seal.isEarlier || partiesOn[sealed.first].size() == namesOf(Party{}).size()) {
            changes.links.insert(sealed.first);
        }
        changes.hasEarlierSeals = changes.hasEarlierSeals || seal.isEarlier;
    };
    for (const auto& sealed : gone) {
        change(
            "DELETE FROM cached_signed WHERE (job, link, seal, earlier, party, policy) = (?, ?, ?, ?, ?, ?)",
            sealed, true);
    }
    for (const auto& sealed : added) {
        change("INSERT INTO cached_signed VALUES (?, ?, ?, ?, ?, ?)", sealed, false);
    }
    return changes;
}

std::vector<SignedSeal> SignedIndex::sealsOn(const JobId& job, const std::string& link) {
    std::vector<SignedSeal> seals;
    auto rows = sql_.query(
        "SELECT seal, earlier, party, policy FROM cached_signed WHERE job = ? AND link = ?", job, link);
    while (rows.next()) {
        seals.push_back(sealAt(rows));
    }
    return seals;
}

} // namespace ferrule::record
