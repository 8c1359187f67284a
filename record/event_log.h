#pragma once

#include "record/authority.h"
#include "record/sqlite.h"

namespace ferrule::record {

/// The table of events. It only grows.
class EventLog {
public:
    enum class With { Everything, HeaderOnly };

    explicit EventLog(Connection& sql) : sql_(sql) {}

    /// False if it was there already. A damaged copy is replaced by the sound one.
    bool insert(const Event& event, const SignedEvent& bytes);

    [[nodiscard]] std::optional<Event> find(const EventId& id);
    [[nodiscard]] std::vector<Event> about(const EventId& job, const std::string& subject,
                                           With with = With::Everything);

    /// The last to arrive on this device first.
    [[nodiscard]] std::vector<Event> latest(const EventId& job, const std::string& kind, int count);

    /// Every event of the job as it travels, in the order of arrival.
    void forEach(const EventId& job, const std::function<void(const SignedEvent&)>& visit);

    [[nodiscard]] std::vector<EventId> jobs();

    /// The keys of the cables that have events, from any device or from one.
    [[nodiscard]] std::set<std::string> cableKeys(const EventId& job,
                                                  const std::optional<std::string>& device = {});

    [[nodiscard]] std::int64_t count(const EventId& job);

    /// Those that the server which the note `server` names has.
    [[nodiscard]] std::int64_t countReceipts(const EventId& job);

    /// Goes up with each event that arrives on this device.
    [[nodiscard]] std::int64_t lastNumber();

    /// Valid until the log changes.
    [[nodiscard]] Authority authorityOf(const EventId& job);

private:
    Connection& sql_;
};

} // namespace ferrule::record
