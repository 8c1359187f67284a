#pragma once

#include "record/model/digest.h"
#include "record/rules/authority.h"
#include "record/store/sqlite.h"

#include <unordered_set>

namespace ferrule::record {

struct NumberedId {
    std::int64_t number = 0; ///< In the order of arrival on this device.
    EventId id;
};

/// An event with some of its payload.
struct EventSlice {
    SignedEvent bytes;
    std::int64_t payloadSize = 0;
};

/// An event as its row has it. Nothing about it has been checked.
struct StoredEvent {
    std::int64_t number = 0;
    EventId id;
    JobId job;
    SignedEvent bytes;
};

/// The table of events. It only grows. Headers and payloads are packed there, and come back byte for byte.
///
/// Beside it lie the headers of events whose payload a bundle or a package withheld. They keep the chains
/// whole. Only the methods that name them see them, so a sync still brings such an event whole when it can.
class EventLog {
public:
    enum class With { Everything, HeaderOnly };
    enum class Digests { Update, RebuildLater };

    explicit EventLog(Connection& sql) : sql_(sql) {}

    /// False if the event was there already. A damaged copy is replaced by the sound one. The payload is
    /// taken from `event`.
    bool insert(const Event& event, const SignedEvent& bytes, Digests digests = Digests::Update);

    [[nodiscard]] bool has(const EventId& id);

    /// Stores only the event's header. False if the header or the whole event was there already.
    bool insertWithheld(const Event& event, const SignedEvent& bytes);
    [[nodiscard]] std::vector<Event> withheldAbout(const JobId& job, const std::string& subject);
    void forEachWithheld(const JobId& job, const std::function<void(const SignedEvent&)>& visit);
    [[nodiscard]] std::int64_t countWithheld(const JobId& job);
    [[nodiscard]] std::map<std::string, std::int64_t> countWithheldBySubject(const JobId& job);
    /// Finds the header of a withheld event too.
    [[nodiscard]] std::optional<EventHeader> headerOf(const EventId& id);

    /// Whether the event is stored with this header and this signature, and with the payload that they name.
    [[nodiscard]] bool holds(const EventId& id, const SignedEvent& bytes);
    /// Whether the event is stored, and is no longer what was signed. Its payload is never unpacked as a
    /// whole, as a plan can have 100 MB and more.
    [[nodiscard]] bool isDamaged(const EventId& id);
    /// 0 if the job has no such event.
    [[nodiscard]] std::int64_t numberOf(const JobId& job, const EventId& id);
    [[nodiscard]] std::vector<NumberedId> after(const JobId& job, std::int64_t number, std::int64_t most);
    [[nodiscard]] std::optional<EventSlice> slice(const JobId& job, const EventId& id, std::int64_t offset,
                                                  std::int64_t most);

    /// The digest of the IDs of all of the job's events.
    [[nodiscard]] Digest digestOf(const JobId& job);
    void rebuildDigests();

    /// Visits the device's events without their payloads, stream by stream and in their order.
    void forEachHeaderFrom(const JobId& job, const std::string& device,
                           const std::function<void(const Event&)>& visit);
    [[nodiscard]] std::vector<EventId> lastOfEachStream(const JobId& job);
    /// The last event of each of the device's streams, and the last before any gap in one.
    [[nodiscard]] std::vector<EventId> lastFrom(const JobId& job, const std::string& device);
    /// The header of the last event in each of the device's streams, leaving aside those about people, which
    /// a package may withhold.
    [[nodiscard]] std::vector<Event> lastWorkFrom(const JobId& job, const std::string& device);
    /// For each device, the header of the last event in whichever of its streams grew last.
    [[nodiscard]] std::vector<Event> latestOfEachDevice(const JobId& job);
    [[nodiscard]] bool hasEventsFrom(const JobId& job, const std::string& device);

    [[nodiscard]] std::optional<Event> find(const EventId& id);
    [[nodiscard]] std::vector<Event> about(const JobId& job, const std::string& subject,
                                           With with = With::Everything);

    /// Up to `count` events of this kind, starting with the last to arrive on this device.
    [[nodiscard]] std::vector<Event> latest(const JobId& job, const std::string& kind, int count);

    /// Every event of the job as it travels, in the order of arrival.
    void forEach(const JobId& job, const std::function<void(const SignedEvent&)>& visit);

    /// The events of all jobs that arrived after the one with this number, in that order. -1 for `most` is no
    /// limit.
    void forEachAfter(std::int64_t number, std::int64_t most,
                      const std::function<void(const StoredEvent&)>& visit);

    /// Whether the columns by which the event is found say what its header does.
    [[nodiscard]] bool isFiledRightly(std::int64_t number, const Event& event);

    /// The ID of the event with this number, if it is of this job.
    [[nodiscard]] std::optional<EventId> idAt(const JobId& job, std::int64_t number);

    [[nodiscard]] std::vector<JobId> jobs();

    /// The keys of the cables that have events, from any device or from one.
    [[nodiscard]] std::set<CableKey> cableKeys(const JobId& job,
                                               const std::optional<std::string>& device = {});

    [[nodiscard]] std::int64_t count(const JobId& job);

    /// How many of the job's events this device's server is known to hold.
    [[nodiscard]] std::int64_t countReceipts(const JobId& job);

    /// Goes up with each event that arrives on this device.
    [[nodiscard]] std::int64_t lastNumber();

    /// Valid until the log changes.
    [[nodiscard]] Authority authorityOf(const JobId& job);

private:
    /// An event and those before it in its stream.
    struct Chain {
        std::unordered_set<std::string> ids;
        std::optional<EventId> breaksAt; ///< The missing event at which the chain stops until it arrives.
    };

    /// The last event of a stream. One that has forked may have several.
    struct StreamEnd {
        std::int64_t device = 0; ///< The number of the device's name.
        EventId event;
        std::int64_t number = 0;
    };

    [[nodiscard]] std::vector<StreamEnd> streamEnds(const JobId& job);
    [[nodiscard]] const Chain& chainUpTo(const EventId& last);
    [[nodiscard]] std::int64_t numberFor(std::string_view name);

    Connection& sql_;
    std::map<EventId, Chain> chains_;
};

} // namespace ferrule::record
