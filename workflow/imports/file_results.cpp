#include "workflow/imports/file_results.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/plans/label_text.h"
#include "record/store/store.h"

#include <regex>

namespace ferrule::workflow {
namespace {

using record::Test;

/// The file's name without its extension, first alone and then with its folders.
std::vector<std::string> namesOf(const SiteFile& file) {
    // The suffix that Windows gives a copy, such as " (2)", must not be read as a port or a fiber.
    static const std::regex ofACopy(R"(( - Copy)?( ?\(\d{1,3}\))?$)");
    const std::filesystem::path whole = file.name;
    const auto name = whole.parent_path() / std::regex_replace(whole.stem().string(), ofACopy, "");
    return name.has_parent_path() ? std::vector{name.filename().string(), name.string()}
                                  : std::vector{name.string()};
}

/// Reads the position from text such as "_F07", " fiber 7" or "_1310_007". Returns 0 if no position can be
/// told.
int positionIn(const std::string& afterId) {
    static const std::regex named(R"((?:^|[^A-Z])(?:F|FO|FIBER|FIBRE|POS)[-_ ]?0*(\d{1,2})(?!\d))");
    static const std::regex bare(
        R"((?:[-_ ](?:[AB]{1,2}|(?:850|1300|1310|1550|1625|1650)(?:NM)?))*[-_ /]0*(\d{1,2})(?:[-_ ](?:[AB]{1,2}|(?:850|1300|1310|1550|1625|1650)(?:NM)?))*)");
    std::smatch parts;
    const auto text = afterId.substr(0, longestName);
    return std::regex_search(text, parts, named) || std::regex_match(text, parts, bare)
               ? std::stoi(parts.str(1))
               : 0;
}

int positionOf(const formats::Trace& trace, const LabelMatch& match, const FileInJob& in) {
    const auto positions = record::FiberPath(match.cable.whole.link, in.policy.links).fibers;
    if (in.hints.position != 0) {
        return in.hints.position;
    }
    if (positions.size() == 1) {
        return positions.front();
    }
    for (const int position : {positionIn(match.after), formats::parsePosition(trace.fiberId).value_or(0)}) {
        if (std::ranges::binary_search(positions, position)) {
            return position;
        }
    }
    return 0;
}

std::string asName(const std::string& text) {
    return isName(trimmed(text)) ? trimmed(text) : "";
}

FileResults resultsIn(const formats::Trace& trace, const FileInJob& in) {
    FileResults results;
    const auto isCable = [&](const std::string& text) {
        return in.open.store.cache().cablesLabelled(in.open.job.id, text).size() == 1;
    };
    // Many crews type the cable's ID into the fiber's field. A mere number there is a fiber.
    const bool isInFiberField =
        !isCable(trace.cableId) && !formats::parsePosition(trace.fiberId) && isCable(trace.fiberId);
    const auto match = in.owner(isInFiberField ? trace.fiberId : trace.cableId, results);
    auto facts = factsOf(trace, in.hints.launchM.value_or(in.policy.launchCordM),
                         in.hints.tailM.value_or(in.policy.tailCordM));
    facts.position = positionOf(trace, match, in);
    const auto* from = in.outerEnd(match);
    results.all.push_back(
        {match.cable.cable(),
         record::Measurement{.test = Test::Otdr,
                             .fromEnd = from != nullptr ? from->key : EndKey(),
                             .wavelengthNm = trace.wavelengthNm,
                             .trace = std::move(facts),
                             .instrument = asName(joined({trace.maker, trace.model, trace.serial}, " ")),
                             .takenS = trace.takenS,
                             .timeStepS = 1}});
    for (const auto& oddity : trace.oddities) {
        results.problems.push_back({0, oddity});
    }
    return results;
}

std::string cabinetNamedBy(const FileInJob& in) {
    std::set<std::string> cabinets;
    for (const auto& piece : formats::piecesOf(namesOf(in.file).back(), true)) {
        for (const auto& area : in.open.store.cache().ends().areasNamed(in.open.job.id, piece.text)) {
            cabinets.insert(area.device.empty() ? area.cabinet : "");
        }
    }
    cabinets.erase("");
    return cabinets.size() == 1 ? *cabinets.begin() : "";
}

FileResults resultsIn(const formats::OtherFile& other, const FileInJob& in) {
    FileResults results;
    if (in.hints.as == Test::Workload && !in.hints.links.empty()) {
        for (const auto& key : in.hints.links) {
            if (const auto cable = in.open.store.cache().cable(in.open.job.id, key)) {
                results.all.emplace_back(cable->cable(),
                                         record::Measurement{.test = Test::Workload, .passed = true});
            }
        }
        return results;
    }
    if (!in.given && !in.byName()) {
        results.cabinet = in.hints.as ? "" : cabinetNamedBy(in);
        results.unmatched =
            results.cabinet.empty()
                ? joined({say("its name has no cable, port or cabinet of the plan"), other.why}, "; ")
                : "";
        return results;
    }
    results.all.emplace_back(in.owner({}, results).cable.cable());
    if (in.hints.as) {
        results.all.back().measurement = {.test = *in.hints.as, .passed = true};
    } else if (!other.why.empty() && !other.layouts.empty()) {
        results.problems.push_back({0, say("It cannot be judged: {}", other.why)});
    }
    return results;
}

} // namespace

std::optional<LabelMatch> FileInJob::byName() const {
    for (const auto& name : namesOf(file)) {
        auto match = matchFileName(open, name);
        const auto ends = endsNamedIn(open, name);
        if (!match && !ends.empty()) {
            match = LabelMatch{open.store.cache().cable(open.job.id, ends.front().cableKey).value()};
        }
        const auto isOfLink = [&](const record::EndSummary& it) {
            return std::ranges::count(match->cable.whole.link.cables, it.cableKey, &record::Cable::key) > 0;
        };
        if (const auto other = std::ranges::find_if_not(ends, isOfLink); other != ends.end()) {
            throw Failure(say("its name fits both {} and {}", match->cable.cable().label, other->label));
        }
        if (!ends.empty() && match->end.empty()) {
            match->cable = open.store.cache().cable(open.job.id, ends.front().cableKey).value();
            match->end = ends.front().end;
        }
        if (match) {
            return match;
        }
    }
    return std::nullopt;
}

LabelMatch FileInJob::owner(const std::string& idInside, FileResults& results) const {
    std::optional<LabelMatch> named;
    std::optional<LabelMatch> inside;
    try {
        named = byName();
        inside = matchFileName(open, idInside);
    } catch (const Failure&) {
        if (!given) {
            throw;
        }
    }
    const auto isSameLink = [](const LabelMatch& one, const LabelMatch& other) {
        return one.cable.whole.link.key == other.cable.whole.link.key;
    };
    if (given) {
        const auto& own = named ? named : inside;
        if (isOneOfSeveral && own && !isSameLink(*own, *given)) {
            throw Failure(say("it is of {}, not of {}. Name no cable, and each file finds its own",
                              own->cable.cable().label, given->cable.cable().label));
        }
        if (inside && !isSameLink(*inside, *given)) {
            results.problems.push_back(
                {0, say("The file itself says that it is of {}", inside->cable.cable().label)});
        } else if (named && !isSameLink(*named, *given)) {
            results.problems.push_back(
                {0, say("Its name says that it is of {}", named->cable.cable().label)});
        }
        const bool tellsMore =
            named && named->cable.cable().key == given->cable.cable().key && given->end.empty();
        return tellsMore ? *named : *given;
    }
    if (named && inside && !isSameLink(*named, *inside)) {
        throw Failure(say("the file says {}, and its name says {}", inside->cable.cable().label,
                          named->cable.cable().label));
    }
    if (!named && !inside) {
        throw Failure(idInside.empty()
                          ? say("its name has no cable or port of the plan")
                          : say("neither its name nor the ID '{}' in it is in the plan", idInside));
    }
    return named ? *named : *inside;
}

const record::End* FileInJob::outerEnd(const LabelMatch& match) const {
    const auto& name = hints.end.empty() ? match.end : hints.end;
    if (name.empty()) {
        return nullptr;
    }
    const auto* end = match.cable.cable().end(targetIn(match.cable, {{}, name}).face.endName);
    if (record::FiberPath(match.cable.whole.link, policy.links).isOuter(*end)) {
        return end;
    }
    if (!hints.end.empty()) {
        throw Failure(
            say("end {} of {} is at a panel, not at an end of its link", name, match.cable.cable().label));
    }
    return nullptr;
}

std::string someOf(const std::vector<std::string>& names) {
    constexpr long shown = 3;
    const auto first = joined({names.begin(), names.begin() + std::min(shown, std::ssize(names))}, ", ");
    return std::ssize(names) > shown ? say("{} and {} more", first, std::ssize(names) - shown) : first;
}

record::TraceFacts factsOf(const formats::Trace& trace, double launchM, double tailM) {
    const bool isLaunchOff = trace.launchM > 0;
    return {0,    trace.events, trace.totalLossDb, trace.totalFromM, isLaunchOff, isLaunchOff ? 0 : launchM,
            tailM};
}

FileResults resultsOf(const formats::InstrumentFile& content, const FileInJob& in) {
    const bool isTable = std::holds_alternative<formats::LossTable>(content);
    if (in.hints.as == Test::Workload || (in.hints.as && !isTable)) {
        return resultsIn(formats::OtherFile{}, in);
    }
    return std::visit([&](const auto& it) { return resultsIn(it, in); }, content);
}

} // namespace ferrule::workflow
