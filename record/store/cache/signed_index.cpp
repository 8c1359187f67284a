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

using SealsByLink = std::map<std::string, std::set<SignedSeal>>;

SealsByLink sealsByLinkOf(const std::vector<Signature>& signatures) {
    SealsByLink seals;
    for (const auto& it : signatures) {
        const auto& signoff = it.signoff;
        for (const auto& [link, seal] : signoff.seals) {
            const bool isAtL5 = signoff.level == signedLevel && !signoff.exceptions.contains(link);
            SignedSeal sealed{seal, signoff.rules == 0, isAtL5 ? signoff.party : std::nullopt,
                              it.header.policy.value_or(EventId())};
            if (sealed.party || sealed.isEarlier) {
                seals[link].insert(std::move(sealed));
            }
        }
    }
    return seals;
}

bool hasAllParties(const std::set<SignedSeal>& seals) {
    return std::ranges::all_of(namesOf(Party{}), [&](const auto& party) {
        return std::ranges::count(seals, std::optional(party.first), &SignedSeal::party) > 0;
    });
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
    Changes changes;
    changes.hasEarlierSeals =
        std::ranges::any_of(signatures, [](const Signature& it) { return it.signoff.rules == 0; });
    auto now = sealsByLinkOf(signatures);
    SealsByLink before;
    for (auto rows =
             sql_.query("SELECT seal, earlier, party, policy, link FROM cached_signed WHERE job = ?", job);
         rows.next();) {
        const auto link = rows.text(4);
        before[link].insert(sealAt(rows));
        now.try_emplace(link);
    }
    for (const auto& entry : now) {
        const auto& link = entry.first;
        const auto& seals = entry.second;
        const auto& was = before[link];
        const auto change = [&](const std::string& statement, const SignedSeal& seal) {
            sql_.run(statement, job, link, seal.seal, std::int64_t{seal.isEarlier ? 1 : 0}, partyOf(seal),
                     seal.policy);
            changes.hasEarlierSeals = changes.hasEarlierSeals || seal.isEarlier;
        };
        bool mayChangeState = false;
        for (const auto& seal : was) {
            if (!seals.contains(seal)) {
                change("DELETE FROM cached_signed WHERE (job, link, seal, earlier, party, policy) = (?, ?, "
                       "?, ?, ?, ?)",
                       seal);
                mayChangeState = true;
            }
        }
        for (const auto& seal : seals) {
            if (!was.contains(seal)) {
                change("INSERT INTO cached_signed VALUES (?, ?, ?, ?, ?, ?)", seal);
                // One or two parties change nothing in a link's state, and most signatures are the first or
                // the second.
                mayChangeState = mayChangeState || seal.isEarlier || hasAllParties(seals);
            }
        }
        if (mayChangeState) {
            changes.links[link].assign(seals.begin(), seals.end());
        }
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
