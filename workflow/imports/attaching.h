#pragma once

#include "workflow/imports/file_results.h"
#include "workflow/probes/probe_file.h"

#include <chrono>

namespace ferrule::workflow {

struct AttachRequest {
    std::vector<SiteFile> files;
    std::string person;
    FileHints hints;
    std::string cabinet; ///< If set, or with `toJob`, the files are only kept and not judged.
    bool toJob = false;
};

/// What one file has done for one test of one link.
struct AttachedResult {
    std::string cable;
    std::optional<record::Test> test; ///< None for a file that is only kept.
    record::TestResult result;        ///< The link's result, or for a trace usually the trace's own.
    std::string text;
    std::optional<int> level;
    EventId event;
    bool isNew = false;

    std::string limit; ///< Which limits applied, and why.
    CableKey cableKey;
    std::optional<record::TestResult> ofTrace;
    bool isOfProbe = false; ///< The file is a probe's report, and the outcome is that of its plug.

    [[nodiscard]] bool isJudged() const { return test || isOfProbe; }
    [[nodiscard]] record::Outcome outcome() const {
        return isJudged() ? result.outcome : record::Outcome::Pass;
    }
};

struct AttachedFile {
    /// A file that waits may still have results, for the rows that matched a link.
    enum class Disposition { Attached, Known, Waits, Refused };

    SiteFile file;
    std::string kind; ///< "otdr", "loss", "link", "fabric", "probe" or "other".
    Disposition disposition = Disposition::Known;
    std::string why;      ///< Why the file waits or was refused.
    std::string keptWith; ///< The cabinet or the job, in words.
    std::vector<AttachedResult> results;
    std::vector<formats::RowProblem> problems;
    std::vector<std::string> unread; ///< What may be a measurement, and was not understood.

    [[nodiscard]] record::Outcome outcome() const;
    [[nodiscard]] bool isJudged() const;
};

constexpr Names<AttachedFile::Disposition, 4> namesOf(AttachedFile::Disposition /*unused*/) {
    using Disposition = AttachedFile::Disposition;
    return {{{Disposition::Attached, "attached"},
             {Disposition::Known, "known"},
             {Disposition::Waits, "waits"},
             {Disposition::Refused, "refused"}}};
}

[[nodiscard]] std::string kindOf(const formats::InstrumentFile& content);

/// Takes files into the record, the oldest reading first, in short steps that are each saved whole. If it is
/// cut short, attaching the same files again adds what is missing.
class Attaching {
public:
    /// `open` must outlive this object. Throws Failure for a request that cannot be met.
    Attaching(const OpenJob& open, AttachRequest request);

    /// Works for about `time`, and returns false once everything is saved. After a Failure, further steps do
    /// nothing.
    bool step(std::chrono::milliseconds time = std::chrono::milliseconds(250));

    /// "Attaching file 120 of 3000"
    [[nodiscard]] std::string progress() const;

    /// The files in the request's order. Their results are complete once `step` has returned false.
    [[nodiscard]] const std::vector<AttachedFile>& files() const { return files_; }

    /// The events saved so far, which are needed to take the upload back.
    [[nodiscard]] const std::vector<EventId>& events() const { return events_; }

private:
    /// What files are sorted by.
    struct Turn {
        std::size_t index = 0;
        std::int64_t takenS = 0;
        double minutesCounted = 0;
    };

    struct InHand {
        std::string bytes;
        std::string hash;
        bool isKept = false;
        FileResults results;
        std::size_t next = 0;
        bool isMapped = false;
        /// For a retest of several links: the indexes of each cable's loss results.
        std::multimap<std::string, std::size_t> losses;
        std::optional<ProbeFile> ofProbe;
    };

    void noteTime();
    void sortTurns();
    void advance();
    [[nodiscard]] bool isAmidALink() const;
    void takeInHand(AttachedFile& file);
    [[nodiscard]] FileInJob inJob(const AttachedFile& file) const;
    void saveProbeFile(AttachedFile& file);
    void save(FileResult result, AttachedFile& file);
    [[nodiscard]] bool prepare(FileResult& result, const record::CableRecord& cable, AttachedFile& file);
    [[nodiscard]] bool isRetest(const FileResult& result, const record::History& history) const;
    [[nodiscard]] std::optional<EventId> knownEvent(FileResult& result, const record::History& history,
                                                    const record::LinkState& state, AttachedFile& file) const;
    void refresh(AttachedFile& file);
    void finish(AttachedFile& file);
    void fileAway(AttachedFile& file, record::Filing filing, const std::string& cabinet = {});
    void keepBytes();

    const OpenJob& open_;
    AttachRequest request_;
    record::Policy policy_;
    bool takesReports_;
    std::string batch_;
    std::vector<AttachedFile> files_;
    std::vector<EventId> events_;
    std::vector<Turn> turns_;
    std::size_t done_ = 0;
    std::size_t refreshed_ = 0;
    bool hasFailed_ = false;
    std::optional<InHand> inHand_;
    std::map<std::string, std::vector<record::JobFile>> filed_; ///< By hash.
    record::JobFiles toFile_;
    /// The link of each trace and port report so far, by file hash.
    std::map<std::string, std::string> linkOfFile_;
};

/// Runs every step of an `Attaching` and returns its files.
std::vector<AttachedFile> attachFiles(const OpenJob& open, AttachRequest request);

struct AttachedBatch {
    std::vector<AttachedFile> files;
    std::vector<EventId> events;
    std::string basis;
};

/// Attaches the files inside the caller's transaction, which the caller rolls back for a preview. Throws
/// Failure if the outcome differs from the preview that gave `basis`.
[[nodiscard]] AttachedBatch attachBatch(const OpenJob& open, AttachRequest request,
                                        const std::optional<std::string>& basis);

} // namespace ferrule::workflow
