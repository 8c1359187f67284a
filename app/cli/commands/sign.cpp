#include "app/cli/commands.h"
#include "app/cli/job_access.h"
#include "app/cli/record_lines.h"
#include "core/say.h"
#include "record/model/payloads.h"
#include "record/rules/ends.h"
#include "sync/client.h"
#include "sync/enrollment.h"
#include "workflow/actions/sign_off.h"
#include "workflow/present/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <span>

namespace ferrule::cli {
namespace {

struct SignOptions : CommonOptions {
    std::string level;
    record::Area area;
    std::optional<record::Party> party;
    std::string signer;
    std::vector<std::string> exceptions;
    std::string resolutionOfRest;
    bool dryRun = false;
    std::optional<std::string> basis;
    bool offline = false;
    std::string by;
};

void syncFirst(const workflow::OpenJob& open) {
    try {
        if (sync::Enrollment::of(open.store)) {
            sync::syncForSigner(open.store, open.job.id);
        }
    } catch (const Failure& failure) {
        printMessage(std::string(failure.what()) + "; this is what the device knew before");
    }
}

void showDraft(const workflow::SignoffDraft& draft, const std::function<void(const std::string&)>& print) {
    constexpr std::size_t mostLinks = 50;
    const auto& signoff = draft.signoff;
    for (const auto& device : signoff.devices) {
        print(device.name + ": " + workflow::words::of(device));
    }
    for (const auto& link : std::span(draft.below).first(std::min(draft.below.size(), mostLinks))) {
        print(joined({link.label + " needs: " + link.lacks,
                      link.resolution.empty() ? "" : "listed before as: " + link.resolution}));
    }
    for (const auto& [item, resolution] :
         std::span(draft.open).first(std::min(draft.open.size(), mostLinks))) {
        print(joined({openItemLine(item), resolution.empty() ? "" : "resolved before as: " + resolution}));
    }
    print(fmt::format(
        "{}: {} links, of which {} are below L{}; open items: {}; plugs accepted as exceptions: {}",
        workflow::words::areaNameOf({signoff.hall, signoff.cabinet}), signoff.seals.size(),
        draft.below.size(), signoff.level, draft.open.size(), draft.acceptedPlugs));
    if (!draft.outOfScope.empty()) {
        print("Not this job's work: " + draft.outOfScope);
    }
}

/// Parses the CABLE=RESOLUTION arguments. A label may contain "=" itself, so known labels are tried first.
std::map<std::string, std::string> resolutionsIn(const SignOptions& options,
                                                 const workflow::SignoffDraft& draft) {
    std::map<std::string, std::string> resolutions;
    for (const auto& word : options.exceptions) {
        const auto named = std::ranges::find_if(draft.below, [&](const workflow::LinkBelowLevel& it) {
            return word.starts_with(it.label + "=");
        });
        const auto equals = named != draft.below.end() ? named->label.size() : word.find('=', 1);
        if (equals == std::string::npos) {
            throw Failure(fmt::format("'{}' is not CABLE=RESOLUTION", word));
        }
        resolutions[word.substr(0, equals)] = word.substr(equals + 1);
    }
    return resolutions;
}

Exit runSign(const SignOptions& options) {
    const NamedJob job(options);
    const auto& open = job.open;
    if (options.by.empty() && !options.dryRun) {
        throw Failure("name the crew lead with --by");
    }
    if (!options.offline) {
        syncFirst(open);
    }
    auto draft =
        workflow::draftSignoff(open, options.level.back() - '0', options.area, workflow::devicesOn(open));
    auto line = options.json ? draftJson(draft) : Json();
    showDraft(draft, options.json || !options.dryRun ? printMessage : printLine);
    if (!options.dryRun) {
        draft.basis = options.basis.value_or(draft.basis);
        const auto resolutions = resolutionsIn(options, draft);
        const auto lead = leadOf(options.by, open);
        try {
            line["event"] = workflow::sign(open, lead, draft,
                                           {options.signer.empty() ? lead.name() : options.signer,
                                            options.party, resolutions, options.resolutionOfRest});
        } catch (const Failure& failure) {
            // A script needs the list of open items most when the signature is refused.
            if (options.json && !draft.open.empty()) {
                line["error"] = failure.what();
                printJson(line);
            }
            throw;
        }
    }
    if (options.json) {
        printJson(line);
    } else if (!options.dryRun) {
        printLine(workflow::words::ofSigned(draft, options.party));
    }
    return Exit::Done;
}

} // namespace

void addSignCommand(Grammar& grammar) {
    auto [command, options] = grammar.add("sign", runSign, "Sign a level of the job, a hall or a cabinet",
                                          "L3 --cabinet R12 --by Lee\n  ferrule sign L5 --as operator "
                                          "--signer 'Ann Berg' --by Lee --except 'C7=Replaced next week'");
    command.add_option("LEVEL", options.level, "L2 to L5")
        ->transform(CLI::IsMember({"L2", "L3", "L4", "L5"}, CLI::ignore_case))
        ->required();
    addArea(command, options.area);
    addChoice<record::Party>(command, "--as", options.party, "Which of the three who sign L5");
    command
        .add_option("--signer", options.signer,
                    "Who signs, with the crew lead as witness (default: the lead)")
        ->type_name("NAME");
    command
        .add_option("--except", options.exceptions,
                    "List a link that is below the level, or resolve open items by their cable or their ID")
        ->type_name("CABLE=RESOLUTION")
        ->allow_extra_args(false);
    command.add_option("--except-rest", options.resolutionOfRest, "The same for all others")
        ->type_name("RESOLUTION");
    command.add_flag("--dry-run", options.dryRun, "Only show what would be signed");
    addBasis(command, options.basis);
    command.add_flag("--offline", options.offline, "Do not sync first");
    addLead(command, options.by);
}

} // namespace ferrule::cli
