#pragma once

#include "record/link_record.h"
#include "record/sqlite.h"

namespace ferrule::record {

/// A hall, one of its cabinets, or one device. What is empty is not asked about.
struct Area {
    std::string hall;
    std::string cabinet;
    std::string device;
    bool operator==(const Area&) const = default;

    [[nodiscard]] bool contains(const Place& place) const;
};

/// One end, for lists.
struct EndLine {
    std::string cableKey;
    std::string label;
    std::string end;
    Place place;
    Status plug = Status::Todo;
    Status port = Status::Todo;
    Side side = Side::Plug; ///< Which of the two the rest is about.
    Concern concern = Concern::None;
    std::optional<std::string> owner;
    std::string skipped;
    int level = 0; ///< Of its link; 0 for none.
};

/// What is empty is not asked about.
struct EndFilter {
    std::string words; ///< Each must be somewhere in the cable's label or the end's place.
    Area area;
    std::optional<Status> plug;
    std::optional<int> level;
};

/// Of the plan's plugs in an area.
struct Progress {
    Area area;
    std::map<Status, std::int64_t> ends;
    std::int64_t inspected = 0;
    std::int64_t passedFirstTime = 0;
    std::int64_t timed = 0; ///< The plugs that `seconds` is the sum for.
    std::int64_t seconds = 0;

    [[nodiscard]] std::int64_t plugs() const;
    [[nodiscard]] std::int64_t done() const { return ends.at(Status::Passed) + ends.at(Status::Mated); }
};

/// Every end by its place and its state, with running totals, so that no list reads the whole job. Part of
/// the cache. Lists are in port order.
class EndIndex {
public:
    explicit EndIndex(Connection& sql) : sql_(sql) {}

    void clear();
    void removeLink(const EventId& job, const std::string& linkKey);
    void addLink(const EventId& job, const LinkRecord& record);

    /// Empties the job, lets `addAll` add its links, and counts them once at the end.
    void replaceAll(const EventId& job, const std::function<void()>& addAll);

    [[nodiscard]] Progress progress(const EventId& job, const Area& area = {});

    /// A job's halls, a hall's cabinets, or a cabinet's devices.
    enum class By { Hall, Cabinet, Device };
    [[nodiscard]] std::vector<Progress> progressBy(const EventId& job, By by, const Area& within = {});

    /// The devices with this name, or else the cabinets.
    [[nodiscard]] std::vector<Area> areasNamed(const EventId& job, const std::string& name);
    [[nodiscard]] std::vector<EndLine> in(const EventId& job, const Area& area);

    /// By a port's label: its device and its name, with any separator.
    [[nodiscard]] std::vector<EndLine> atPort(const EventId& job, const std::string& label);

    /// Every word must be somewhere in the cable's label or the end's place.
    [[nodiscard]] std::vector<EndLine> search(const EventId& job, const std::string& words, int most);

    /// `most` of them, after the first `skipped`.
    [[nodiscard]] std::vector<EndLine> matching(const EventId& job, const EndFilter& filter, int most,
                                                int skipped = 0);

    [[nodiscard]] std::vector<EndLine> waitingForLead(const EventId& job);
    [[nodiscard]] std::vector<EndLine> rework(const EventId& job);

    /// The plugs that this person inspected last, of cables with events of theirs after the `since`th on
    /// this device.
    [[nodiscard]] std::vector<EndLine> inspectedBy(const EventId& job, const std::string& person,
                                                   std::int64_t since);

private:
    Connection& sql_;
};

} // namespace ferrule::record
