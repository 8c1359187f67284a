#include "workflow/queries/place_queries.h"

#include "record/rules/work_rules.h"
#include "record/store/store.h"
#include "workflow/queries/link_queries.h"

namespace ferrule::workflow {

record::Progress progressIn(const OpenJob& open, const record::Area& area) {
    return open.store.cache().ends().progress(open.job.id, area);
}

std::vector<record::Progress> progressBy(const OpenJob& open, record::ProgressBy by,
                                         const record::Area& within) {
    return open.store.cache().ends().progressBy(open.job.id, by, within);
}

std::vector<record::DetailProgress> progressByDetail(const OpenJob& open) {
    return open.store.cache().ends().progressByDetail(open.job.id);
}

record::Tally tallyOf(const OpenJob& open, record::TallyBy by) {
    return open.store.cache().tallies().of(open.job.id, by);
}

std::vector<record::EndSummary> endsIn(const OpenJob& open, const record::Area& area) {
    return open.store.cache().ends().in(open.job.id, area);
}

std::vector<record::EndSummary> endsAtPort(const OpenJob& open, const std::string& label) {
    return open.store.cache().ends().atPort(open.job.id, label);
}

std::vector<record::EndSummary> searchEnds(const OpenJob& open, const std::string& words, int most) {
    return open.store.cache().ends().search(open.job.id, words, most);
}

std::vector<record::EndSummary> endsMatching(const OpenJob& open, const record::EndFilter& filter, int most,
                                             int skipped) {
    return open.store.cache().ends().matching(open.job.id, filter, most, skipped);
}

std::vector<record::EndSummary> plugsInspectedBy(const OpenJob& open, const std::string& person,
                                                 std::int64_t since) {
    return open.store.cache().ends().inspectedBy(open.job.id, person, since);
}

std::vector<record::EndSummary> plugsReadyToMate(const OpenJob& open, std::vector<record::EndSummary> plugs) {
    const auto policy = open.policy();
    std::erase_if(plugs, [&](const record::EndSummary& line) {
        const auto cable =
            line.plug == record::Status::Passed ? cableByKey(open, line.cableKey) : std::nullopt;
        if (!cable || cable->cable().isSpare) {
            return true;
        }
        const auto& end = *cable->cable().end(line.end);
        return cable->stateOf(end).plug.isAtWrongPort ||
               record::whyNoMating(*cable, end, policy, false).has_value();
    });
    return plugs;
}

std::map<std::string, bool> bindableCables(const OpenJob& open) {
    return open.store.cache().aliases().bindable(open.job.id);
}

} // namespace ferrule::workflow
