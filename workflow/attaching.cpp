#include "workflow/attaching.h"

#include "core/files.h"
#include "core/say.h"
#include "core/text.h"
#include "record/crypto.h"
#include "record/trace_rules.h"
#include "record/work_rules.h"
#include "workflow/table_files.h"
#include "workflow/test_work.h"
#include "workflow/wording.h"

namespace ferrule::workflow {
namespace {

using Fate = AttachedFile::Fate;
using record::Measurement;
using record::Outcome;
using record::Shelf;

/// Its end, which says more than its start.
std::string nameToKeep(std::string name) {
    name.erase(0, name.size() - std::min(name.size(), longestName));
    while (!name.empty() && !isName(name)) {
        name.erase(0, 1);
    }
    return name.empty() ? "file" : name;
}

/// A pass from before a fail must not seem to be its repair.
bool isOlderThanAFail(const Measurement& measurement, const record::LinkRecord& whole,
                      const record::History& history) {
    const auto result = whole.state.tests.find(measurement.test);
    if (!measurement.takenS || result == whole.state.tests.end() || result->second.outcome != Outcome::Fail) {
        return false;
    }
    return std::ranges::any_of(history.entries, [&](const record::Entry& entry) {
        const auto* it = entry.standing<Measurement>();
        return it != nullptr && it->takenS > measurement.takenS && it->batch != measurement.batch &&
               it->wavelengthNm == measurement.wavelengthNm && it->fromEnd == measurement.fromEnd &&
               (!it->trace || !measurement.trace || it->trace->position == measurement.trace->position) &&
               std::ranges::count(result->second.events, entry.event.id) > 0;
    });
}

void describe(const Measurement& measurement, const record::LinkRecord& whole,
              const record::LinkPolicy& policy, AttachedResult& attached) {
    attached.test = measurement.test;
    attached.level = whole.state.level;
    if (measurement.trace) {
        attached.result = record::judgeTrace(*measurement.trace, whole.link, policy);
    } else if (whole.state.tests.contains(measurement.test)) {
        attached.result = whole.state.tests.at(measurement.test);
    } else if (record::isPartKey(whole.link.cables.front().key)) {
        attached.result.outcome = Outcome::Pass;
        attached.text = say("Kept until the cable has its label");
        return;
    }
    attached.text = words::of(measurement.test, attached.result, {whole.link, policy});
}

/// Whether the user may be attaching a file again to put right what was said of it.
bool corrects(const FileHints& hints) {
    return hints.position != 0 || hints.launchM || hints.tailM || !hints.end.empty() ||
           !hints.neighbor.empty();
}

bool isSame(const Measurement& then, const FileResult& result, const FileHints& hints) {
    const auto& now = *result.measurement;
    if (then.files != now.files || then.test != now.test) {
        return false;
    }
    if (then.counters && now.counters) {
        // A table has a row for each end, and may have several.
        const bool isTable = result.from.row > 0;
        return (then.counters->endKey == now.counters->endKey ||
                (!isTable && now.counters->endKey.empty())) &&
               then.takenS == now.takenS &&
               (hints.neighbor.empty() || then.counters->neighborDevice == now.counters->neighborDevice);
    }
    return now.trace ? !corrects(hints) || (then.trace == now.trace && then.fromEnd == now.fromEnd)
                     : then.wavelengthNm == now.wavelengthNm && then.cables == now.cables &&
                           (then.fromEnd == now.fromEnd || then.batch != now.batch);
}

/// Only the last word on each test of a link is of use.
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
    auto worst = fate == Fate::Waits ? Outcome::Incomplete : Outcome::Pass;
    for (const auto& result : results) {
        worst = std::max(worst, result.outcome());
    }
    return worst;
}

std::string kindOf(const formats::InstrumentFile& content) {
    constexpr std::array<const char*, std::variant_size_v<formats::InstrumentFile>> kinds{
        "other", "otdr", "link", "loss", "fabric"};
    return kinds.at(content.index());
}

Attaching::Attaching(const OpenJob& open, AttachRequest request)
    : open_(open), request_(std::move(request)), policy_(open.policy()), batch_(record::randomHex(8)) {
    request_.person = checkedName(request_.person, "a name");
    request_.hints.table = withKeptMappings(open.store, request_.hints.table);
    if (const auto& hints = request_.hints; !hints.cable.empty()) {
        const auto cable = cableToWorkOn(open, hints.cable);
        (void)targetIn(cable, {{}, hints.end.empty() ? cable.cable().ends.front().name : hints.end});
    }
    if (!request_.cabinet.empty()) {
        const auto areas = open.ends().areasNamed(open.job.id, trimmed(request_.cabinet));
        if (areas.empty() || !areas.front().device.empty()) {
            throw Failure(say("the plan has no cabinet '{}'", request_.cabinet));
        }
        request_.cabinet = areas.front().cabinet;
    }
    for (auto& file : std::exchange(request_.files, {})) {
        files_.push_back({std::move(file)});
    }
    for (auto& file : record::filesOf(open.store.log(), open.job.id)) {
        shelved_[file.file].push_back(file);
    }
}

void Attaching::noteTime() {
    constexpr std::size_t largestToReadTwice = std::size_t{16} << 20U;
    const auto& file = files_[turns_.size()].file;
    auto& turn = turns_.emplace_back(Turn{turns_.size(), file.changedS.value_or(0)});
    const auto bytes = files_.size() > 1 && file.changedS ? readFile(file.path, largestToReadTwice) : Error{};
    const auto content = bytes ? formats::readInstrumentFile(*bytes, request_.hints.table) : Error{};
    const auto* it = content ? &*content : nullptr;
    if (const auto* trace = std::get_if<formats::Trace>(it)) {
        turn.takenS = trace->takenS.value_or(turn.takenS);
    } else if (const auto* report = std::get_if<formats::PortReport>(it)) {
        turn.minutesCounted = report->minutesCounted.value_or(0);
    } else if (const auto* loss = std::get_if<formats::LossTable>(it);
               loss != nullptr && !loss->results.empty()) {
        turn.takenS = loss->results.front().takenS.value_or(turn.takenS);
    } else if (const auto* fabric = std::get_if<formats::FabricTable>(it);
               fabric != nullptr && !fabric->ports.empty()) {
        turn.takenS = fabric->ports.front().takenS.value_or(turn.takenS);
    }
    if (turns_.size() < files_.size()) {
        return;
    }
    std::ranges::stable_sort(turns_, {}, &Turn::takenS);
    // Files that were copied in one go have all but one time.
    for (auto first = turns_.begin(); first != turns_.end();) {
        auto last = std::adjacent_find(first, turns_.end(), [](const Turn& one, const Turn& next) {
            return next.takenS - one.takenS > 10;
        });
        last += last == turns_.end() ? 0 : 1;
        std::stable_sort(std::exchange(first, last), last, [](const Turn& one, const Turn& other) {
            return one.minutesCounted < other.minutesCounted;
        });
    }
}

void Attaching::keepBytes() {
    if (!std::exchange(inHand_->isKept, true)) {
        (void)open_.store.evidence().keep(inHand_->bytes);
    }
}

void Attaching::takeInHand(AttachedFile& file) {
    auto& hand = inHand_.emplace(InHand{});
    hand.bytes = readFile(file.file.path, formats::largestAttachment).orThrow();
    hand.hash = record::sha256(hand.bytes);
    const auto& hints = request_.hints;
    const bool isJudged = !request_.toJob && request_.cabinet.empty() && hints.as != record::Test::Workload;
    const auto content = isJudged || hand.bytes.empty()
                             ? formats::readInstrumentFile(hand.bytes, hints.table).orThrow()
                             : formats::OtherFile{};
    file.kind = kindOf(content);
    if (request_.toJob || !request_.cabinet.empty()) {
        return;
    }
    FileInJob in{open_, policy_, file.file, hints};
    if (!hints.cable.empty()) {
        in.given = matchLabel(open_, hints.cable).value_or(LabelMatch{cableToWorkOn(open_, hints.cable)});
    }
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
    if (notes != nullptr && !hand.results.all.empty()) {
        keepMappings(open_.store, notes->layouts);
    }
}

std::optional<record::EventId> Attaching::eventLike(const FileResult& result,
                                                    const record::History& history) const {
    const auto& hints = request_.hints;

    std::optional<record::EventId> found;
    for (const auto& entry : history.entries) {
        // What was taken back comes in again only where the user names the cable.
        if (entry.withdrawnFor && !hints.cable.empty()) {
            continue;
        }
        const auto* kept = entry.effective<record::Attachment>();
        const auto* measured = entry.effective<Measurement>();
        const bool hasFile = measured != nullptr && std::ranges::count(measured->files, inHand_->hash) > 0;
        if (!result.measurement ? hasFile || (kept != nullptr && kept->file == inHand_->hash)
                                : hasFile && isSame(*measured, result, hints)) {
            found = entry.event.id;
        } else if (hasFile && corrects(hints) && measured->trace) {
            found.reset();
        }
    }
    return found;
}

void Attaching::save(FileResult result, AttachedFile& file) {
    auto& store = open_.store;
    const auto& hints = request_.hints;
    const auto known = store.cache().cable(open_.job.id, result.cableKey);
    const auto cable = known ? *known : cableToWorkOn(open_, result.label);
    const auto history = store.history(open_.job.id, cable.whole.link);
    const auto name = nameToKeep(file.file.name);
    if (auto& measurement = result.measurement) {
        measurement->files = {inHand_->hash};
        measurement->fileName = name;
        measurement->batch = batch_;
        try {
            complete(*measurement, cable, policy_.links);
            record::checkReadings(cable.whole.link, *measurement, policy_.links);
        } catch (const Failure& failure) {
            inHand_->results.unmatched = cable.cable().label + ": " + failure.what();
            file.problems.push_back({result.from.row, inHand_->results.unmatched, result.from.sheet});
            return;
        }
        if (!eventLike(result, history) && isOlderThanAFail(*measurement, cable.whole, history)) {
            file.problems.push_back(
                {result.from.row,
                 say("It is older than the failed test of {}, so it is kept and not judged",
                     cable.cable().label),
                 result.from.sheet});
            measurement.reset();
        }
    }
    const auto earlier = eventLike(result, history);
    AttachedResult attached{.cable = cable.cable().label,
                            .text = say("Kept with the link"),
                            .level = cable.whole.state.level,
                            .event = earlier.value_or(""),
                            .isNew = !earlier};
    if (attached.isNew) {
        keepBytes();
        const auto subject = record::subject::ofCable(result.cableKey);
        if (!known && !cable.isLoosePart()) { // The note gives a label that is not in the plan its ends.
            store.append(open_.job.id, subject, request_.person,
                         record::Remark{targetIn(cable, {{}, hints.end.empty() ? "A" : hints.end}).face,
                                        record::Topic::Note, "Tested"});
        }
        attached.event = store
                             .append(open_.job.id, subject, request_.person,
                                     result.measurement ? record::Payload(*result.measurement)
                                                        : record::Attachment{inHand_->hash, name})
                             .id;
    }
    if (result.measurement) {
        describe(*result.measurement,
                 store.cache().cable(open_.job.id, result.cableKey).value_or(cable).whole, policy_.links,
                 attached);
    }
    if (result.measurement && result.from.row == 0 && !hints.as) {
        if (const auto& other = linkOfFile_.try_emplace(inHand_->hash, cable.whole.link.label).first->second;
            other != cable.whole.link.label) {
            file.problems.push_back({0, say("The very same file was attached to {}", other)});
        }
    }
    addResult(std::move(attached), file.results);
}

void Attaching::shelve(AttachedFile& file, Shelf shelf, const std::string& cabinet) {
    auto& known = shelved_[inHand_->hash];
    const auto isLike = [&](const record::JobFile& it) {
        return it.cabinet == cabinet && std::max(it.shelf, Shelf::Settled) == std::max(shelf, Shelf::Settled);
    };
    const auto same = std::ranges::find_if(known, isLike);
    if (same == known.end() ? shelf == Shelf::Settled : same->shelf == shelf && same->why == file.why) {
        return;
    }
    keepBytes();
    const record::JobFile shelved{inHand_->hash, nameToKeep(file.file.name), shelf, cabinet,
                                  file.why,      file.file.changedS};
    (same == known.end() ? known.emplace_back() : *same) = toShelve_.files.emplace_back(shelved);
    file.fate = shelf >= Shelf::Job ? Fate::Attached : file.fate;
}

void Attaching::finish(AttachedFile& file) {
    const auto& results = inHand_->results;
    const auto& cabinet = request_.cabinet.empty() ? results.cabinet : request_.cabinet;
    const auto& shelved = shelved_[inHand_->hash];
    file.fate = std::ranges::any_of(file.results, &AttachedResult::isNew) ? Fate::Attached : Fate::Known;
    if (request_.toJob || !cabinet.empty()) {
        file.keptWith = request_.toJob ? say("the job") : say("cabinet {}", cabinet);
        shelve(file, request_.toJob ? Shelf::Job : Shelf::Cabinet, request_.toJob ? "" : cabinet);
    } else if (file.results.empty() && !request_.hints.cable.empty()) {
        file.fate = Fate::Refused;
        file.why = results.unmatched.empty() ? say("it has no usable row for {}", request_.hints.cable)
                                             : results.unmatched;
        return;
    } else if ((file.results.empty() || !results.unmatched.empty()) && request_.hints.cable.empty() &&
               std::ranges::all_of(shelved,
                                   [](const record::JobFile& it) { return it.shelf == Shelf::Waiting; })) {
        file.fate = Fate::Waits;
        file.why = nameToKeep(results.unmatched.empty() ? say("it has no usable row")
                                                        : printable(results.unmatched));
        shelve(file, Shelf::Waiting);
        return;
    }
    if (std::ranges::count(shelved, Shelf::Waiting, &record::JobFile::shelf) > 0) {
        shelve(file, Shelf::Settled);
    }
}

void Attaching::advance() {
    auto& file = files_[turns_[done_].index];
    if (!inHand_) {
        try {
            takeInHand(file);
        } catch (const Failure& failure) {
            file.fate = Fate::Refused;
            file.why = failure.what();
            inHand_.reset();
            ++done_;
        }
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
    if (hasFailed_ || done_ == files_.size()) {
        return false;
    }
    hasFailed_ = true;
    if (turns_.size() < files_.size()) {
        do {
            noteTime();
        } while (turns_.size() < files_.size() && hasTime());
    } else {
        open_.store.atomically([&] {
            // A link's rows are saved together.
            do {
                advance();
            } while (done_ < files_.size() && (hasTime() || isAmidALink()));
            if (!toShelve_.files.empty()) {
                open_.store.append(open_.job.id, record::subject::files, request_.person,
                                   std::exchange(toShelve_, {}));
            }
        });
    }
    hasFailed_ = false;
    return done_ < files_.size();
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

} // namespace ferrule::workflow
