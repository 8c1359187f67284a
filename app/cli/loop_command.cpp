#include "app/cli/commands.h"
#include "app/shift/shift.h"
#include "core/json.h"
#include "core/text.h"
#include "workflow/data_folder.h"
#include "workflow/practice.h"

#include <fmt/format.h>

#include <iostream>

namespace ferrule::cli {
namespace {

using namespace std::chrono_literals;
using workflow::Step;

/// The kiosk's loop as questions and answers. Enter is the main button; any other line is a scan.
class TerminalLoop {
public:
    explicit TerminalLoop(const app::ShiftOptions& options) : shift_(options), station_(shift_.station()) {}

    void run() {
        printLine(
            fmt::format("Job {}. Enter does what is in [brackets]; a label opens its cable; 'quit' ends.",
                        view().job.name));
        for (std::string line; ask(line) && lowerCase(line) != "quit";) {
            try {
                answer(line);
            } catch (const Failure& failure) {
                printMessage(failure.what());
            }
            shift_.stagePractice();
        }
    }

private:
    [[nodiscard]] const workflow::StationView& view() const { return station_.view(); }

    bool ask(std::string& line) {
        std::cout << (view().job.practice ? "PRACTICE  " : "") << printable(question()) << "> " << std::flush;
        const bool answered = static_cast<bool>(std::getline(std::cin, line));
        if (!answered || ::isatty(STDIN_FILENO) == 0) {
            printLine(line); // Where a terminal would have echoed it.
        }
        line = trimmed(line);
        return answered;
    }

    /// What Enter stands for where a text is asked for.
    [[nodiscard]] std::string suggestion() const {
        if (view().step == Step::Who) {
            return view().people.size() == 1 ? view().people.front() : "";
        }
        if (!view().job.practice) {
            return {};
        }
        if (view().step == Step::PickEnd) {
            return view().cable->cable().ends.front().name;
        }
        const auto labels = workflow::practiceLabels(station_.job());
        const auto next = std::ranges::find_if(labels, &workflow::PracticeLabel::untouched);
        return next == labels.end() ? "" : next->text;
    }

    [[nodiscard]] std::string question() const {
        const auto suggested = [&] { return suggestion().empty() ? "" : "[" + suggestion() + "] "; };
        const auto plug = [&] {
            return fmt::format("{} end {}", view().cable->cable().label, view().endName);
        };
        switch (view().step) {
        case Step::Who: return "Who is working? " + suggested();
        case Step::Scan: return "Scan a label. " + suggested();
        case Step::PickEnd: return "Which end is in your hand? " + suggested();
        case Step::Clean: return plug() + ": dry clean the plug. [Cleaned] ";
        case Step::Look: return plug() + ": put the probe on. [Capture] ";
        case Step::Verdict: break;
        }
        const auto verdict = view().result->grade.verdict;
        if (view().plug().status == record::Status::Held) {
            return plug() + " is held for the crew lead. Cap it. [Next cable] ";
        }
        if (verdict == Verdict::Pass) {
            return plug() + " passed. [Next cable] ";
        }
        return plug() +
               (verdict == Verdict::Fail ? " failed. [Clean again] " : " was not seen well. [Look again] ");
    }

    void answer(const std::string& line) {
        const auto step = view().step;
        const auto text = line.empty() && step <= Step::PickEnd ? suggestion() : line;
        if (step == Step::Who) {
            station_.signIn(text);
        } else if (!text.empty()) {
            station_.enter(text);
            if (step != Step::PickEnd || view().step == Step::PickEnd) {
                printCable();
            }
        } else if (step == Step::Look) {
            capture();
        } else {
            station_.press();
        }
    }

    void printCable() const {
        const auto& record = *view().cable;
        printLine(record.cable().label + (record.whole.link.planned
                                              ? ""
                                              : " is not in the plan. The work is recorded and flagged."));
        for (const auto& end : record.cable().ends) {
            printLine(fmt::format("  {}: {} {} {}, {}, {}", end.name, end.place.cabinet, end.place.device,
                                  end.place.port, displayName(end.type.connector),
                                  nameOf(record.stateOf(end).plug.status)));
        }
    }

    void capture() {
        auto& scope = shift_.scope();
        // Opened now, so that nothing from before this press can be taken for this plug.
        if (const auto opened = scope.open(); !opened) {
            throw Failure(opened.error().message);
        }
        const bool stills = scope.delivery() == drivers::Scope::Delivery::Stills;
        if (stills) {
            printLine(scope.name() + ": waiting a minute for a picture");
            std::cout.flush();
        }
        // A camera's exposure needs its first frames to settle.
        const auto start = std::chrono::steady_clock::now() + (stills || scope.isPractice() ? 0s : 1s);
        while (std::chrono::steady_clock::now() < start + (stills || isPanning() ? 60s : 5s)) {
            auto frame = scope.next(200ms);
            if (!frame && frame.error().kind == drivers::ScopeError::Kind::Unavailable) {
                throw Failure(frame.error().message);
            }
            if (frame && (stills || frame->taken >= start) &&
                take(shift_.captureOf(std::move(*frame), scope.name()), stills)) {
                printOutcome();
                return;
            }
        }
        throw Failure(scope.name() + (isPanning() ? ": not every fiber was seen; capture again to go on"
                                                  : ": no picture came"));
    }

    /// Some of an MPO's fibers are in view, but not all.
    [[nodiscard]] bool isPanning() const {
        const auto& progress = view().progress;
        return progress && !progress->wholeFaceInView && progress->advice != imaging::Advice::FindFiber;
    }

    /// False while more frames are needed.
    bool take(const workflow::Capture& capture, bool isStill) {
        const bool wasPanning = isPanning();
        if (isStill || (capture.source.profile && capture.source.profile->guided)) {
            return station_.capture(capture);
        }
        station_.watch(capture);
        if (isPanning() && !wasPanning) {
            printLine("Pan along the whole row.");
            std::cout.flush();
        }
        return view().step == Step::Verdict || (!isPanning() && station_.capture(capture));
    }

    void printOutcome() const {
        if (view().result) {
            printGrade("Saved", view().result->grade, false, nullptr);
            return;
        }
        const auto& progress = *view().progress;
        printLine(fmt::format(
            "{}{} of {} fibers done.",
            progress.advice == imaging::Advice::NextFiber ? "" : "That was not usable, or not a new fiber. ",
            std::ranges::count(progress.fibers, Verdict::Pass), progress.fibers.size()));
    }

    app::Shift shift_;
    workflow::Station& station_;
};

} // namespace

Exit loop(const Arguments& arguments) {
    app::ShiftOptions options{workflow::dataFolder(arguments.data), arguments.job, arguments.scope,
                              arguments.practice, arguments.scopeProfile};
    if (!options.practice && options.job.empty() && app::jobsIn(options.dataFolder).empty()) {
        printLine("There is no job yet ('ferrule import SCHEDULE' makes one), so this is the practice job.");
        options.practice = true;
    }
    TerminalLoop(options).run();
    return Exit::Done;
}

} // namespace ferrule::cli
