#pragma once

#include "report/handover/package_standing.h"
#include "report/handover/table_text.h"
#include "workflow/actions/sign_off.h"
#include "workflow/queries/target_level.h"

/// Works out what a handover holds from the job's events and the files at hand. Both writing a package and
/// checking one use this code.
namespace ferrule::report {

enum class Table : std::size_t { About, Nics, Parts, Endpoints, Acceptance, Exceptions, Signatures };

[[nodiscard]] const std::vector<TableLayout>& tableLayouts();

/// Maps a file's hash and original name to its path in the package. The path is empty if the package lacks
/// the file.
using PlaceFile = std::function<std::string(const std::string& hash, const std::string& name)>;

class Handover;

/// "R1 · U12 · LEAF-01 · J1"
[[nodiscard]] std::string wholePortOf(const record::Place& place);

/// One link with its events.
struct LinkView {
    Handover& handover;
    const record::LinkRecord& whole;
    record::History history;
    std::string hall; ///< That of its first end in the area.
    std::string page; ///< The title of the HTML page that shows the link.
    workflow::LinkResult result;

    /// Null if there is no such event.
    [[nodiscard]] const record::Entry* entryOf(const std::optional<EventId>& id) const;

    /// The plug's or its ferrule's latest PASS or FAIL that still counts. Null if there is none since the
    /// part was last replaced.
    [[nodiscard]] const record::Entry* lastInspection(const record::End& end, int ferrule) const;

    /// The ports at which the link begins and ends, such as "R1 · U12 · LEAF-01 · J1". A side that has
    /// several lists them all.
    [[nodiscard]] std::pair<std::string, std::string> ports() const;

    /// The measurements that the test's result rests on.
    [[nodiscard]] std::vector<const record::Entry*> measurements(record::Test test) const;

    /// Texts such as "L5 Operator: Ann" for the signatures that cover the link, or, if `covering` is false,
    /// for those that no longer cover it.
    [[nodiscard]] std::vector<std::string> signatures(bool covering) const;

    /// Whether the link's last signature was given without knowledge of the event.
    [[nodiscard]] bool cameLater(const record::Entry& entry) const;
    [[nodiscard]] bool hasAllEvidence() const;
};

class Handover {
public:
    /// `statedItems` are the manifest's open items, when a hall's or a cabinet's package is checked. Some of
    /// them rest on events from outside the area, which the package withholds.
    Handover(const workflow::OpenJob& job, record::Area covered, PlaceFile place,
             std::function<void(Table, const Row&)> onRow,
             std::optional<std::vector<workflow::OpenItem>> statedItems = {});
    Handover(const Handover&) = delete;
    Handover& operator=(const Handover&) = delete;

    /// Withholds the test files that also hold results from outside the hall or cabinet. Call this before
    /// `run`.
    void withholdSharedFiles();

    /// Goes through the area's links once, and for a whole job also through the unplanned cables and the
    /// parts that have no place. The public data members are complete when this returns.
    void run(const std::function<void(const LinkView&)>& onLink);

    /// One link by itself, for a certificate. It adds no row to any table.
    [[nodiscard]] LinkView viewOf(const record::LinkRecord& whole);

    /// A file's path in the package. Empty if the file is missing or withheld.
    std::string pathOf(const std::string& hash, const std::string& name = {}) {
        return withheldFiles.contains(hash) ? "" : place_(hash, name);
    }

    /// Whether the package includes the event's payload. PINs, badges and results from outside the area are
    /// never included.
    [[nodiscard]] bool shows(const record::Event& event) const;

    [[nodiscard]] bool isDraft() const { return standing().isDraft(); }
    /// Why the package is a DRAFT. Empty if it is final.
    [[nodiscard]] std::string whyDraft() const;
    /// "DRAFT" and why, or "Final", with how many links are signed at the target level and how many as
    /// exceptions.
    [[nodiscard]] std::string status() const;
    [[nodiscard]] PackageStanding standing() const;

    const workflow::OpenJob& open;
    const record::Area area;
    const workflow::TargetCheck check;
    const record::Policy& policy = check.policy();
    const std::vector<record::Signature>& signatures = check.signatures();

    workflow::LinkCounts counts;
    std::int64_t resolvedItems = 0; ///< Open items that the target level's signers have all resolved.
    std::int64_t unresolvedItems = 0;
    /// Events that the area needs, but of which the store has only the header.
    std::int64_t withheldInArea = 0;
    /// Test files left out because they also cover other areas. The area's own readings from these files are
    /// in its events.
    std::set<std::string> withheldFiles;
    std::set<std::string> absent;           ///< Hashes of the required evidence that is missing.
    bool keepsRows = true;                  ///< A check writes no document, and so needs no `kept`.
    std::map<Table, std::vector<Row>> kept; ///< The rows of About, Exceptions and Signatures.
    std::vector<record::JobFile> files;     ///< The files filed under the job or the area's cabinets.

    /// For each device and stream, the sequence number of the last event that the signature saw.
    [[nodiscard]] const std::map<std::string, std::int64_t>& reachOf(const record::Signature& signature);

private:
    void add(Table table, const Row& row);
    void require(const record::History& history);
    void addLink(const LinkView& link);
    void addJobsFiles();
    void addOpenItems();
    void addUnplacedParts();
    void addAbout();
    void countWithheld();
    void noteIfAbsent(const std::string& hash, const std::string& name = {});

    PlaceFile place_;
    std::function<void(Table, const Row&)> onRow_;
    /// For each signature, how many links it names and how many it still covers.
    std::map<EventId, std::pair<std::int64_t, std::int64_t>> coverage_;
    std::map<EventId, std::map<std::string, std::int64_t>> reach_;
    std::set<std::string> subjects_; ///< The event subjects of the area's cables and their parts.
    std::set<EventId> shownSignatures_;
    /// Files whose loss a repair has recorded. Such a loss is an open item.
    std::set<std::string> lostFiles_;
    std::set<std::string> cabinets_;
    std::set<std::string> slotsInUse_;
    std::set<std::string> serialsInUse_;
};

// handover_tables.cpp
using AddRow = std::function<void(Table, const Row&)>;
void addRowsOf(const LinkView& link, const AddRow& add);
void addExceptionsOf(const LinkView& link, const AddRow& add);
[[nodiscard]] Row unusedSlotRow(const record::NicSlot& slot);
[[nodiscard]] Row unplacedPartRow(const record::Part& part, const std::string& standing);

/// A row's cell, by its column's name.
[[nodiscard]] const Cell& cellOf(Table table, const Row& row, std::string_view column);

} // namespace ferrule::report
