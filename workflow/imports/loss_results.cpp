#include "core/say.h"
#include "core/text.h"
#include "workflow/imports/link_rows.h"

// Matches the rows of a tester's loss table to links.
namespace ferrule::workflow {
namespace {

using record::Test;

using Rows = std::vector<formats::LossResult>;

/// Groups the rows by cable ID, in the table's order.
std::vector<Rows> byCable(const Rows& all) {
    std::vector<Rows> groups;
    std::map<std::string, std::size_t> indexOf;
    for (const auto& row : all) {
        const auto [known, isNew] = indexOf.try_emplace(folded(row.cable), groups.size());
        if (isNew) {
            groups.emplace_back();
        }
        groups[known->second].push_back(row);
    }
    return groups;
}

/// If the user names a cable that has no rows, and exactly one ID in the table is unknown, returns that ID as
/// a typing mistake for the cable.
std::optional<std::string> mistypedIdIn(const std::vector<Rows>& groups, const FileInJob& in) {
    std::vector<std::string> unknown;
    for (const auto& rows : groups) {
        try {
            const auto match = matchFileName(in.open, rows.front().cable);
            if (match && match->cable.whole.link.key == in.given->cable.whole.link.key) {
                return std::nullopt;
            }
            if (!match) {
                unknown.push_back(rows.front().cable);
            }
        } catch (const Failure&) {
            unknown.push_back(rows.front().cable);
        }
    }
    return unknown.size() == 1 ? std::optional(unknown.front()) : std::nullopt;
}

std::string firstReasonsOf(std::vector<std::string> reasons) {
    if (constexpr std::ptrdiff_t shown = 3; std::ssize(reasons) > shown) {
        reasons[shown] = say("and {} more", std::ssize(reasons) - shown);
        reasons.resize(shown + 1);
    }
    return joined(reasons, "; ");
}

/// Throws Failure for an ID that is not in the job.
LabelMatch ownerOf(const std::string& id, bool isOnlyId, const FileInJob& in, FileResults& results) {
    if (id == formats::unknownCable) {
        throw Failure(say("some rows do not say which cable they are of"));
    }
    auto match = matchFileName(in.open, id);
    if (!match && (id.empty() || (isOnlyId && in.given))) {
        return in.owner(id, results);
    }
    if (!match) {
        throw Failure(say("'{}' is not in the plan", id));
    }
    if (isOnlyId && !in.given) {
        (void)in.owner(id, results); // Throws if the file's name gives another link.
    }
    return std::move(*match);
}

} // namespace

FileResults resultsIn(const formats::LossTable& table, const FileInJob& in) {
    FileResults results{.problems = table.problems};
    const bool isFactory = table.isFactoryData || in.hints.as == Test::Factory;
    std::vector<std::string> unmatched;
    std::vector<std::string> others;
    std::map<std::string, std::pair<LabelMatch, Rows>> owners;
    auto groups = byCable(table.results);
    const auto mistyped = in.given && groups.size() > 1 ? mistypedIdIn(groups, in) : std::nullopt;

    for (auto& rows : groups) {
        const auto first = rows.front();
        try {
            auto match =
                first.cable == mistyped ? *in.given : ownerOf(first.cable, groups.size() == 1, in, results);
            if (match.cable.isLoosePart() && !isFactory) {
                throw Failure(say("{} is in no link yet", first.cable));
            }
            if (in.given && in.given->cable.whole.link.key != match.cable.whole.link.key) {
                others.push_back(first.cable);
                continue;
            }
            // Some testers name each fiber after its cable: "C1-07".
            for (auto& row : rows) {
                if (!row.position && !match.after.empty() && !first.cable.empty()) {
                    row.position = formats::parsePosition(match.after.substr(1));
                }
                std::ranges::copy(table.unreadSheets, std::back_inserter(row.unread));
            }
            const auto key = isFactory ? std::string(match.cable.cable().key) : match.cable.whole.link.key;
            std::ranges::move(
                rows,
                std::back_inserter(owners.try_emplace(key, std::move(match), Rows{}).first->second.second));
        } catch (const Failure& failure) {
            unmatched.emplace_back(failure.what());
            results.problems.push_back({first.row, failure.what(), first.sheet});
        }
    }
    for (auto& entry : owners) {
        const auto first = entry.second.second.front();
        try {
            addLinkRows(std::move(entry.second.second), entry.second.first, in, isFactory, results);
        } catch (const Failure& failure) {
            unmatched.emplace_back(failure.what());
            results.problems.push_back({first.row, failure.what(), first.sheet});
        }
    }
    std::ranges::stable_sort(results.all, {},
                             [](const FileResult& it) { return std::tie(it.from.sheet, it.from.row); });
    if (!others.empty()) {
        results.problems.push_back({0, say("The rows of {} were left alone", someOf(others))});
    }
    results.unmatched = firstReasonsOf(std::move(unmatched));
    return results;
}

} // namespace ferrule::workflow
