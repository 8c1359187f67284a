#pragma once

#include "record/rules/ends.h"
#include "record/store/sqlite.h"

namespace ferrule::record {

/// Every end by its place and its state, with running totals, so that no list reads the whole job. Part of
/// the cache. Lists are in port order.
class EndIndex {
public:
    explicit EndIndex(Connection& sql) : sql_(sql) {}

    void clear();
    void removeLink(const JobId& job, const std::string& linkKey);
    void addLink(const JobId& job, const LinkRecord& record);
    void setLevel(const JobId& job, const std::string& linkKey, int level);

    /// Empties the job, lets `addAll` add its links, and counts them once at the end.
    void replaceAll(const JobId& job, const std::function<void()>& addAll);

    [[nodiscard]] Progress progress(const JobId& job, const Area& area = {});

    [[nodiscard]] std::vector<Progress> progressBy(const JobId& job, ProgressBy by, const Area& within = {});

    /// Sorted by name and then by value. It reads every end of the job.
    [[nodiscard]] std::vector<DetailProgress> progressByDetail(const JobId& job);

    /// The devices with this name, or else the cabinets.
    [[nodiscard]] std::vector<Area> areasNamed(const JobId& job, const std::string& name);
    [[nodiscard]] std::vector<EndSummary> in(const JobId& job, const Area& area);
    /// Visits each link's first end in the area, in the order of `in`. It keeps less in memory than `in`
    /// does.
    void forEachFirstEndIn(const JobId& job, const Area& area,
                           const std::function<void(const EndSummary&)>& visit);

    /// The ends at the port with this label: its device and its name, with any separator.
    [[nodiscard]] std::vector<EndSummary> atPort(const JobId& job, const std::string& label);

    /// Every word must be somewhere in the cable's label or details, or in the end's place.
    [[nodiscard]] std::vector<EndSummary> search(const JobId& job, const std::string& words, int most);

    /// Up to `most` of the ends that match the filter, after the first `skipped`.
    [[nodiscard]] std::vector<EndSummary> matching(const JobId& job, const EndFilter& filter, int most,
                                                   int skipped = 0);

    [[nodiscard]] std::vector<EndSummary> waitingForLead(const JobId& job);
    [[nodiscard]] std::vector<EndSummary> rework(const JobId& job);

    [[nodiscard]] std::vector<EndSummary> blocked(const JobId& job);
    /// The plugs that are still in the port from which the plan has moved them.
    [[nodiscard]] std::vector<EndSummary> moved(const JobId& job);

    /// The plugs whose latest inspection is this person's, on links where they recorded an event with a log
    /// number above `since`.
    [[nodiscard]] std::vector<EndSummary> inspectedBy(const JobId& job, const std::string& person,
                                                      std::int64_t since);

private:
    Connection& sql_;
};

} // namespace ferrule::record
