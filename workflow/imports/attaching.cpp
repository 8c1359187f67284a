// `Attaching` goes through the files three times, and `step` picks up wherever it stopped:
//
// 1. `noteTime` finds out when each file was measured, and sorts the files, oldest first.
// 2. `advance` takes one file in hand, saves its results one by one, and notes whether it must wait. Each
// step
//    is one transaction, which never ends between two results of one link.
// 3. `refresh` describes the incomplete results again, because a later file may have completed them.

#include "workflow/imports/attaching.h"

#include "core/retell.h"
#include "core/say.h"
#include "core/text.h"
#include "formats/table/cell_times.h"
#include "platform/files.h"
#include "record/model/crypto.h"
#include "record/rules/trace_rules.h"
#include "record/rules/work_rules.h"
#include "record/store/breach_words.h"
#include "record/store/store.h"
#include "workflow/actions/test_work.h"
#include "workflow/imports/fabric_nodes.h"
#include "workflow/imports/known_files.h"
#include "workflow/imports/site_files.h"
#include "workflow/imports/table_files.h"
#include "workflow/present/wording.h"
#include "workflow/probes/report_attaching.h"

namespace ferrule::workflow {
namespace {

using Disposition = AttachedFile::Disposition;
using record::Filing;
using record::Measurement;
using record::Outcome;

/// A trace shows its own result, so that one bad fiber does not fail the other traces. The link's result is
/// shown instead if the trace passes but does not count, or is incomplete but helped the link pass.
const record::TestResult& resultToShow(const AttachedResult& attached, const record::TestResult& ofLink) {
    using Kind = record::Shortfall::Kind;
    if (!attached.ofTrace) {
        return ofLink;
    }
    const bool isOfNoUse = ofLink.has(Kind::NotTheRetest) || ofLink.has(Kind::FiberNotNamed) ||
                           ofLink.has(Kind::BeforeReplacement) || ofLink.has(Kind::OtherWavelength);
    const bool isCompleted =
        ofLink.outcome == Outcome::Pass && std::ranges::count(ofLink.events, attached.event) > 0;
    const auto own = attached.ofTrace->outcome;
    return (isOfNoUse && own == Outcome::Pass) || (isCompleted && own == Outcome::Incomplete)
               ? ofLink
               : *attached.ofTrace;
}

void describe(const record::LinkRecord& whole, const record::LinkPolicy& policy, AttachedResult& attached) {
    const auto test = *attached.test;
    attached.level = whole.state.level;
    if (whole.state.tests.contains(test)) {
        attached.result = resultToShow(attached, whole.state.tests.at(test));
    } else if (attached.ofTrace) {
        attached.result = *attached.ofTrace;
    } else if (record::isPartKey(whole.link.cables.front().key)) {
        attached.result.outcome = Outcome::Pass;
        attached.text = say("Kept until the cable has its label");
        return;
    }
    attached.text = words::of(test, attached.result, {whole.link, policy});
    attached.limit = words::limitsOf(test, whole.link, policy);
}

/// Adds the result, replacing the file's earlier result for the same cable and test.
void addResult(AttachedResult attached, std::vector<AttachedResult>& results) {
    for (auto earlier = results.rbegin(); earlier != results.rend() && earlier->cable == attached.cable;
         ++earlier) {
        earlier->level = attached.level;
        if (earlier->test == attached.test) {
            attached.isNew = attached.isNew || earlier->isNew;
            *earlier = std::move(attached);
            return;
        }
    }
    results.push_back(std::move(attached));
}

} // namespace

Outcome AttachedFile::outcome() const {
    const bool isKeptUnread = !unread.empty() && !results.empty() && !isJudged();
    auto worst = disposition == Disposition::Waits || isKeptUnread ? Outcome::Incomplete : Outcome::Pass;
    for (const auto& result : results) {
        worst = worseOf(worst, result.outcome());
    }
    return worst;
}

bool AttachedFile::isJudged() const {
    return std::ranges::any_of(results, &AttachedResult::isJudged);
}

std::string kindOf(const formats::InstrumentFile& content) {
    constexpr std::array<const char*, std::variant_size_v<formats::InstrumentFile>> kinds{
        "other", "otdr", "link", "loss", "fabric"};
    return kinds.at(content.index());
}

Attaching::Attaching(const OpenJob& open, AttachRequest request)
    : open_(open), request_(std::move(request)), policy_(open.policy()),
      takesReports_(request_.hints.report || takesProbeReports(open, policy_)), batch_(record::randomHex(8)) {
    request_.person = checkedName(request_.person, "a name");
    request_.hints.table = withKeptMappings(open.store, request_.hints.table);
    if (const auto& hints = request_.hints; !hints.cable.empty()) {
        const auto cable = cableToWorkOn(open, hints.cable);
        (void)targetIn(cable, {{}, hints.end.empty() ? cable.cable().ends.front().name : hints.end});
    }
    if (!request_.cabinet.empty()) {
        const auto areas = open.store.cache().ends().areasNamed(open.job.id, trimmed(request_.cabinet));
        if (areas.empty() || !areas.front().device.empty()) {
            throw Failure(say("the plan has no cabinet '{}'", request_.cabinet));
        }
        request_.cabinet = areas.front().cabinet;
    }
    for (auto& file : std::exchange(request_.files, {})) {
        files_.push_back({std::move(file)});
    }
    for (auto& file : record::filesOf(open.store.log(), open.job.id)) {
        filed_[file.file].push_back(file);
    }
}

void Attaching::noteTime() {
    constexpr std::size_t largestToReadTwice = std::size_t{16} << 20U;
    const auto& file = files_[turns_.size()].file;
    auto& turn = turns_.emplace_back(Turn{turns_.size(), file.changedS().value_or(0)});
    const auto bytes =
        files_.size() > 1 && file.changedMs ? readFile(file.path, largestToReadTwice) : Error{};
    const auto content = bytes ? formats::readInstrumentFile(*bytes, request_.hints.table) : Error{};
    const auto* it = content ? &*content : nullptr;
    std::optional<formats::TestTime> stated;
    if (const auto* trace = std::get_if<formats::Trace>(it)) {
        turn.takenS = trace->takenS.value_or(turn.takenS);
    } else if (const auto* report = std::get_if<formats::PortReport>(it)) {
        turn.minutesCounted = report->minutesCounted.value_or(0);
        stated = report->taken;
    } else if (const auto* loss = std::get_if<formats::LossTable>(it);
               loss != nullptr && !loss->results.empty()) {
        stated = loss->results.front().taken;
    } else if (const auto* fabric = std::get_if<formats::FabricTable>(it);
               fabric != nullptr && !fabric->ports.empty()) {
        stated = fabric->ports.front().taken;
        keepNodes(open_, *it); // A file of the same batch may need them, and have its turn first.
    }
    if (stated) {
        turn.takenS = stated->seconds;
    }
    // A picture needs no question if its plug has a report by then, so pictures come last.
    if (takesReports_ && isPictureName(file.name)) {
        turn.takenS += std::int64_t{1} << 41U;
    }
    if (turns_.size() == files_.size()) {
        sortTurns();
    }
}

void Attaching::sortTurns() {
    static constexpr std::int64_t copiedTogetherS = 10;
    std::ranges::stable_sort(turns_, {}, &Turn::takenS);
    // Files that were copied together have nearly the same time, so they are ordered by how long their
    // counters ran.
    for (auto first = turns_.begin(); first != turns_.end();) {
        auto last = std::adjacent_find(first, turns_.end(), [](const Turn& one, const Turn& next) {
            return next.takenS - one.takenS > copiedTogetherS;
        });
        if (last != turns_.end()) {
            ++last;
        }
        std::ranges::stable_sort(first, last, {}, &Turn::minutesCounted);
        first = last;
    }
}

void Attaching::keepBytes() {
    if (!std::exchange(inHand_->isKept, true)) {
        (void)open_.store.evidence().keep(inHand_->bytes);
    }
}

FileInJob Attaching::inJob(const AttachedFile& file) const {
    const auto& hints = request_.hints;
    FileInJob in{open_, policy_, file.file, hints};
    if (!hints.cable.empty()) {
        in.given = matchLabel(open_, hints.cable).value_or(LabelMatch{cableToWorkOn(open_, hints.cable)});
        in.isOneOfSeveral = files_.size() > 1;
    }
    return in;
}

void Attaching::saveProbeFile(AttachedFile& file) {
    auto attached = attachProbeFile(inJob(file), *std::exchange(inHand_->ofProbe, {}), request_.person);
    file.results = std::move(attached.results);
    events_.insert(events_.end(), attached.events.begin(), attached.events.end());
    inHand_->results.unmatched = std::move(attached.unmatched);
    inHand_->results.leavesPorts = attached.leavesRows;
}

void Attaching::takeInHand(AttachedFile& file) {
    const Untranslated forTheRecord;
    auto& hand = inHand_.emplace(InHand{});
    hand.bytes = readFile(file.file.path, formats::largestAttachment).orThrow();
    hand.hash = record::sha256(hand.bytes);
    const auto& hints = request_.hints;
    const bool isJudged = !request_.toJob && request_.cabinet.empty() && hints.as != record::Test::Workload;
    if (isJudged && takesReports_) {
        hand.ofProbe = asProbeFile(inJob(file), hand.bytes);
    }
    if (hand.ofProbe) {
        file.kind = "probe";
        return;
    }
    const auto content = isJudged || hand.bytes.empty()
                             ? formats::readInstrumentFile(hand.bytes, hints.table).orThrow()
                             : formats::OtherFile{};
    file.kind = kindOf(content);
    if (request_.toJob || !request_.cabinet.empty()) {
        return;
    }
    keepNodes(open_, content);
    const auto in = inJob(file);
    const auto* notes = formats::notesOf(content);
    try {
        hand.results = resultsOf(content, in);
    } catch (const Failure& failure) {
        hand.results.unmatched = failure.what();
    }
    if (notes != nullptr && !notes->trouble.empty()) {
        hand.results.unmatched = notes->trouble;
    }
    file.problems = std::move(hand.results.problems);
    file.unread = formats::unreadOf(content);
    const auto layouts = formats::layoutsOf(content);
    hand.isMapped = !hints.table.sheet.empty() || std::ranges::any_of(layouts, [](const formats::Layout& it) {
        return !it.header.corrections.empty();
    });
    const auto& all = hand.results.all;
    if (!all.empty()) {
        keepMappings(open_.store, layouts);
    }
    const auto isOfOtherCable = [&](const FileResult& it) { return it.cableKey != all.front().cableKey; };
    if (hints.isRetest && std::ranges::any_of(all, isOfOtherCable)) {
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (all[index].measurement && all[index].measurement->test == record::Test::Loss) {
                hand.losses.emplace(all[index].cableKey, index);
            }
        }
    }
}

/// Completes the measurement. Returns false, and adds to the file's problems, if the link cannot have given
/// these readings.
bool Attaching::prepare(FileResult& result, const record::CableRecord& cable, AttachedFile& file) {
    auto& measurement = *result.measurement;
    measurement.files = {inHand_->hash};
    measurement.fileName = nameToKeep(file.file.name);
    measurement.batch = batch_;
    measurement.fileMs = file.file.changedMs;
    measurement.isMapped = inHand_->isMapped;
    measurement.rows = result.from.row > 0 ? fmt::format("{}!{}", result.from.sheet, result.from.row) : "";
    try {
        const Untranslated forTheRecord;
        complete(measurement, cable, policy_.links);
        record::refuse(record::breachOfReadings(cable.whole.link, measurement, policy_.links));
        return true;
    } catch (const Failure& failure) {
        inHand_->results.unmatched = cable.cable().label + ": " + failure.what();
        file.problems.push_back({result.from.row, retold(inHand_->results.unmatched), result.from.sheet});
        return false;
    }
}

/// A tester exports all that it holds, so a table of retests may have other links' old rows too.
bool Attaching::isRetest(const FileResult& result, const record::History& history) const {
    const auto [first, last] = inHand_->losses.equal_range(result.cableKey);
    return request_.hints.isRetest && std::none_of(first, last, [&](const auto& it) {
               auto loss = *inHand_->results.all[it.second].measurement;
               loss.files = {inHand_->hash};
               return repeatsOldRows(history, loss);
           });
}

/// Returns the event that already holds this result, or nothing if the result must be saved. May mark the
/// result as correcting an earlier reading of the same file.
std::optional<EventId> Attaching::knownEvent(FileResult& result, const record::History& history,
                                             const record::LinkState& state, AttachedFile& file) const {
    const auto index = sameResultIn(history, inHand_->hash, result, request_.hints);
    if (!index) {
        return std::nullopt;
    }
    const auto& earlier = history.entries[*index];
    if (!result.measurement || earlier.withdrawnFor) {
        return earlier.event.id;
    }
    auto& now = *result.measurement;
    const auto& then = *earlier.as<Measurement>();
    const bool isCalledRetest = now.isRetest;
    now.isRetest = isCalledRetest && mayBeTheRetest(history, *index, state);
    if (now.isRetest || readsDifferently(then, now, request_.hints)) {
        takePlaceOf(earlier, now);
        return std::nullopt;
    }
    if (isCalledRetest && !then.isRetest && inHand_->losses.empty() && file.problems.empty() &&
        (!state.tests.contains(now.test) || state.tests.at(now.test).outcome == Outcome::Fail)) {
        file.problems.push_back(
            {0, say("This very file was on record before the trouble, so it is not the retest")});
    }
    return earlier.event.id;
}

void Attaching::save(FileResult result, AttachedFile& file) {
    auto& store = open_.store;
    const auto& hints = request_.hints;
    const auto known = store.cache().cable(open_.job.id, result.cableKey);
    const auto cable = known ? *known : cableToWorkOn(open_, result.label);
    const auto history = store.history(open_.job.id, cable.whole.link);
    if (result.measurement) {
        if (!prepare(result, cable, file)) {
            return;
        }
        result.measurement->isRetest = isRetest(result, history);
    }
    const auto earlier = knownEvent(result, history, cable.whole.state, file);
    AttachedResult attached{.cable = cable.cable().label,
                            .text = say("Kept with the link, and not judged"),
                            .level = cable.whole.state.level,
                            .event = earlier.value_or(EventId()),
                            .isNew = !earlier,
                            .cableKey = result.cableKey};
    if (attached.isNew) {
        keepBytes();
        const auto subject = record::subject::ofCable(result.cableKey);
        if (!known && !cable.isLoosePart()) { // The note gives a label that is not in the plan its ends.
            store.append(open_.job.id, subject, request_.person,
                         record::Remark{targetIn(cable, {{}, hints.end.empty() ? "A" : hints.end}).face,
                                        record::Topic::Note, translatable("Tested")});
        }
        const record::Attachment kept{inHand_->hash, nameToKeep(file.file.name), file.unread};
        attached.event = store
                             .append(open_.job.id, subject, request_.person,
                                     result.measurement ? record::Payload(*result.measurement) : kept)
                             .id;
        events_.push_back(attached.event);
    }
    if (const auto& measurement = result.measurement) {
        const auto whole = store.cache().cable(open_.job.id, result.cableKey).value_or(cable).whole;
        attached.test = measurement->test;
        if (measurement->trace) {
            attached.ofTrace = record::judgeTrace(*measurement->trace, whole.link, policy_.links);
        }
        describe(whole, policy_.links, attached);
    }
    if (result.measurement && result.from.row == 0 && !hints.as) {
        if (const auto& other = linkOfFile_.try_emplace(inHand_->hash, cable.whole.link.label).first->second;
            other != cable.whole.link.label) {
            file.problems.push_back({0, say("The very same file was attached to {}", other)});
        }
    }
    addResult(std::move(attached), file.results);
}

/// A test that one file left incomplete may have been completed by another of the same batch.
void Attaching::refresh(AttachedFile& file) {
    for (auto& attached : file.results) {
        if (!attached.test || attached.result.outcome != Outcome::Incomplete) {
            continue;
        }
        if (const auto cable = open_.store.cache().cable(open_.job.id, attached.cableKey)) {
            auto now = attached;
            describe(cable->whole, policy_.links, now);
            // A failure is shown with the file that has it.
            if (now.result.outcome != Outcome::Fail) {
                attached = std::move(now);
            }
        }
    }
}

void Attaching::fileAway(AttachedFile& file, Filing filing, const std::string& cabinet) {
    auto& known = filed_[inHand_->hash];
    const auto isLike = [&](const record::JobFile& it) {
        return it.cabinet == cabinet &&
               std::max(it.filing, Filing::Settled) == std::max(filing, Filing::Settled);
    };
    const auto same = std::ranges::find_if(known, isLike);
    const bool hasNothingToSettle = same == known.end() && filing == Filing::Settled;
    const bool isFiledAlready = same != known.end() && same->filing == filing && same->why == file.why;
    if (hasNothingToSettle || isFiledAlready) {
        return;
    }
    keepBytes();
    const record::JobFile filed{inHand_->hash, nameToKeep(file.file.name), filing, cabinet,
                                file.why,      file.file.changedS()};
    toFile_.files.push_back(filed);
    if (same == known.end()) {
        known.push_back(filed);
    } else {
        *same = filed;
    }
    if (isKept(filing)) {
        file.disposition = Disposition::Attached;
    }
}

void Attaching::finish(AttachedFile& file) {
    const auto& results = inHand_->results;
    const auto& cabinet = request_.cabinet.empty() ? results.cabinet : request_.cabinet;
    const auto& filed = filed_[inHand_->hash];
    file.disposition = std::ranges::any_of(file.results, &AttachedResult::isNew) ? Disposition::Attached
                                                                                 : Disposition::Known;
    if (request_.toJob || !cabinet.empty()) {
        file.keptWith = request_.toJob ? say("the job") : say("cabinet {}", cabinet);
        fileAway(file, request_.toJob ? Filing::Job : Filing::Cabinet, request_.toJob ? "" : cabinet);
    } else if (file.results.empty() && !request_.hints.cable.empty()) {
        file.disposition = Disposition::Refused;
        file.why = results.unmatched.empty() ? say("it has no usable row for {}", request_.hints.cable)
                                             : retold(results.unmatched);
        return;
    } else if ((file.results.empty() || !results.unmatched.empty()) &&
               std::ranges::all_of(filed,
                                   [](const record::JobFile& it) { return it.filing == Filing::Waiting; })) {
        file.disposition = Disposition::Waits;
        file.why = results.unmatched.empty() ? translatable("it has no usable row")
                                             : cutOnCharacter(printable(results.unmatched), longestName);
        fileAway(file, Filing::Waiting);
        file.why = retold(file.why);
        return;
    }
    const bool isSettled = !file.keptWith.empty() || !results.leavesPorts;
    if (isSettled && std::ranges::count(filed, Filing::Waiting, &record::JobFile::filing) > 0) {
        fileAway(file, Filing::Settled);
    }
}

void Attaching::advance() {
    auto& file = files_[turns_[done_].index];
    if (!inHand_) {
        try {
            takeInHand(file);
            retell(file.problems);
        } catch (const Failure& failure) {
            file.disposition = Disposition::Refused;
            file.why = retold(failure.what());
            inHand_.reset();
            ++done_;
        }
    } else if (inHand_->ofProbe) {
        saveProbeFile(file);
    } else if (auto& hand = *inHand_; hand.next < hand.results.all.size()) {
        save(hand.results.all[hand.next++], file);
    } else {
        finish(file);
        inHand_.reset();
        ++done_;
    }
}

bool Attaching::step(std::chrono::milliseconds time) {
    const auto until = std::chrono::steady_clock::now() + time;
    const auto hasTime = [&] { return std::chrono::steady_clock::now() < until; };
    if (hasFailed_ || refreshed_ == files_.size()) {
        return false;
    }
    hasFailed_ = true; // It stays set if anything below throws.
    if (turns_.size() < files_.size()) {
        do {
            noteTime();
        } while (turns_.size() < files_.size() && hasTime());
    } else if (done_ < files_.size()) {
        open_.store.atomically([&] {
            // A link's rows are saved together.
            do {
                advance();
            } while (done_ < files_.size() && (hasTime() || isAmidALink()));
            if (!toFile_.files.empty()) {
                events_.push_back(open_.store
                                      .append(open_.job.id, record::subject::files, request_.person,
                                              std::exchange(toFile_, {}))
                                      .id);
            }
        });
    }
    // The last file needs no refreshing, as no other came after it.
    while (done_ == files_.size() && refreshed_ < files_.size()) {
        if (++refreshed_ < files_.size()) {
            refresh(files_[turns_[refreshed_ - 1].index]);
        }
        if (!hasTime() && refreshed_ + 1 < files_.size()) {
            break;
        }
    }
    hasFailed_ = false;
    return refreshed_ < files_.size();
}

bool Attaching::isAmidALink() const {
    if (!inHand_ || inHand_->next == 0) {
        return false;
    }
    const auto& all = inHand_->results.all;
    return inHand_->next == all.size() || all[inHand_->next].cableKey == all[inHand_->next - 1].cableKey;
}

std::string Attaching::progress() const {
    if (turns_.size() < files_.size()) {
        return say("Reading file {} of {}", turns_.size() + 1, files_.size());
    }
    const auto text = say("Attaching file {} of {}", std::min(done_ + 1, files_.size()), files_.size());
    constexpr std::size_t many = 100;
    return inHand_ && inHand_->results.all.size() > many
               ? say("{}: result {} of {}", text, inHand_->next, inHand_->results.all.size())
               : text;
}

std::vector<AttachedFile> attachFiles(const OpenJob& open, AttachRequest request) {
    Attaching attaching(open, std::move(request));
    while (attaching.step()) {
    }
    return attaching.files();
}

AttachedBatch attachBatch(const OpenJob& open, AttachRequest request,
                          const std::optional<std::string>& basis) {
    const auto& hints = request.hints;
    auto done = fmt::format("{}\n{}\n{}\n", hints.end, hints.leg, hints.isRetest);
    Attaching attaching(open, std::move(request));
    while (attaching.step()) {
    }
    for (const auto& file : attaching.files()) {
        done += joined({file.file.name, nameOf(file.disposition), file.keptWith, "\n"});
        for (const auto& it : file.results) {
            done +=
                joined({it.cableKey, it.test ? nameOf(*it.test) : "", nameOf(it.outcome()), it.text, "\n"});
        }
    }
    AttachedBatch batch{attaching.files(), attaching.events(), record::sha256(done)};
    checkBasis(basis, batch.basis);
    return batch;
}

} // namespace ferrule::workflow
