#include "app/cli/commands.h"
#include "app/session/shift.h"
#include "core/connector.h"
#include "core/json.h"
#include "core/say.h"
#include "core/text.h"
#include "drivers/scope.h"
#include "imaging/series/series.h"
#include "workflow/actions/people.h"
#include "workflow/actions/practice.h"
#include "workflow/data_folder.h"
#include "workflow/loop/station.h"
#include "workflow/loop/station_view.h"
#include "workflow/present/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

namespace ferrule::cli {
namespace {

using namespace std::chrono_literals;
using workflow::Step;

struct LoopOptions : CommonOptions {
    std::string scopeProfile;
    std::string scope;
    bool practice = false;
};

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
                station_.reload();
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
        if (!answered || !isInputTerminal()) {
            printLine(line); // Echo the input, as a terminal would have.
        }
        line = trimmed(line);
        return answered;
    }

    /// The default answer, which Enter alone gives when a text is asked for.
    [[nodiscard]] std::string suggestion() const {
        if (view().step == Step::Who) {
            return view().job.practice ? "Trainee" : "";
        }
        if (!view().job.practice) {
            return {};
        }
        if (view().step == Step::PickEnd) {
            return view().cable->cable().ends.front().name;
        }
        if (view().step != Step::Scan) {
            return workflow::practicePort(view());
        }
        const auto lessons = workflow::lessonsOf(station_.job());
        const auto next = std::ranges::find_if(lessons, &workflow::Lesson::untouched);
        return next == lessons.end() ? "" : next->label;
    }

    [[nodiscard]] std::string question() const {
        const auto plug = view().end() != nullptr
                              ? fmt::format("{} end {}:", view().cable->cable().label, view().endName)
                              : "";
        const auto enter = suggestion().empty() ? workflow::words::actionOf(view()) : suggestion();
        return joined({plug, view().mayCarryLight ? workflow::words::farLaserWarning() : "",
                       workflow::words::adviceOn(view()), workflow::words::destinationOf(view()),
                       view().asksForProbesVerdict() ? "(pass or fail)" : "",
                       enter.empty() ? "" : "[" + enter + "]"},
                      " ") +
               " ";
    }

    void signIn(const std::string& name) {
        const auto person = workflow::findPerson(station_.job(), name);
        if (workflow::wearerOf(station_.job(), name)) {
            station_.enter(name);
        } else if (!person) {
            throw Failure(fmt::format("'{}' is not on this job; 'ferrule people NAME' adds somebody", name));
        } else {
            station_.signIn(name, person->pin.empty() ? "" : askSecret("PIN"));
        }
    }

    void answer(const std::string& line) {
        const auto step = view().step;
        const auto text = line.empty() ? suggestion() : line;
        if (step == Step::Who) {
            signIn(text);
        } else if (view().asksForProbesVerdict() && (text.empty() || named<Verdict>(lowerCase(text)))) {
            giveVerdict(lowerCase(text));
        } else if (!text.empty()) {
            station_.enter(text);
            if (view().cable && view().bookmark.visit.empty() &&
                (step != Step::PickEnd || view().step == step)) {
                printCable();
            }
        } else if (step == Step::Look) {
            capture();
        } else {
            station_.press();
        }
        if (!view().news.empty()) {
            printLine(view().news);
        }
        printLegs();
    }

    void giveVerdict(const std::string& word) {
        if (word != "pass" && word != "fail") {
            throw Failure("type pass or fail");
        }
        station_.giveVerdict(*named<Verdict>(word));
        printOutcome();
    }

    void printCable() const {
        const auto& record = *view().cable;
        printLine(record.cable().label + (record.whole.link.planned
                                              ? ""
                                              : " is not in the plan. The work is recorded and flagged."));
        for (const auto& end : record.cable().ends) {
            printLine(fmt::format("  {}: {} {} {}, {}, {}", end.name, end.place.cabinet, end.place.device,
                                  end.place.slotAndPort(), displayName(end.type.connector),
                                  nameOf(record.stateOf(end).plug.status)));
        }
    }

    void printLegs() const {
        for (const auto& leg : view().legs) {
            std::vector<std::string> ends;
            for (const auto& end : leg.cable().ends) {
                ends.push_back(fmt::format("{}: {} {}, {}", end.name, end.place.device,
                                           end.place.slotAndPort(), nameOf(leg.stateOf(end).plug.status)));
            }
            printLine(fmt::format("  {:2} {}{}", leg.cable().leg, joined(ends),
                                  leg.cable().isSpare ? ", spare" : ""));
        }
    }

    void capture() {
        auto& scope = *shift_.scope();
        // The scope is opened only now, so that no earlier frame can be taken for this plug.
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
        // A still, a pan and a duplex plug all wait for the user's hand. A pan may begin during the wait.
        const auto patience = [&] {
            return stills || view().live.isPanning() || view().bookmark.ferrule > 0 ? 60s : 5s;
        };
        while (std::chrono::steady_clock::now() < start + patience()) {
            auto frame = scope.next(200ms);
            if (!frame && frame.error().kind == drivers::ScopeError::Kind::Unavailable) {
                throw Failure(frame.error().message);
            }
            if (frame && (stills || frame->taken >= start) &&
                take(shift_.captureOf(std::move(*frame), scope.name()), stills, start + 3s)) {
                printOutcome();
                return;
            }
        }
        throw Failure(scope.name() + (view().live.isPanning()
                                          ? ": not every fiber was seen; capture again to go on"
                                          : ": no picture came"));
    }

    /// Returns false while more frames are needed. After the time `impatient`, a frame is graded without
    /// waiting for a better one.
    bool take(const workflow::Capture& capture, bool isStill,
              std::chrono::steady_clock::time_point impatient) {
        const bool wasPanning = view().live.isPanning();
        if (isStill || (capture.source.profile && capture.source.profile->guided)) {
            return station_.capture(capture);
        }
        const int ferrule = view().bookmark.ferrule;
        station_.watch(capture);
        shift_.scope()->correctExposure(station_.exposureFactor(), capture.frame.taken);
        if (view().live.isPanning() && !wasPanning) {
            printLine("Pan along the whole row.");
            std::cout.flush();
        }
        if (view().live.waitsForProbeOff || (!view().live.isPanning() && capture.frame.taken >= impatient)) {
            station_.capture(capture);
        }
        if (view().step == Step::Look && view().bookmark.ferrule != ferrule) {
            printLine(workflow::words::adviceOn(view()));
            std::cout.flush();
            shift_.stagePractice();
        }
        return view().step == Step::Verdict;
    }

    void printOutcome() const {
        if (view().result) {
            printGrade("Saved", view().result->grade, false, nullptr);
            if (const auto remark = workflow::words::remarkOn(view()); !remark.empty()) {
                printLine("  " + remark);
            }
            return;
        }
        if (!view().live.progress) {
            return; // One ferrule of a duplex plug is saved, and the next question asks for the other.
        }
        const auto& progress = *view().live.progress;
        printLine(fmt::format(
            "{}{} of {} fibers done.",
            progress.advice == imaging::Advice::NextFiber ? "" : "That was not usable, or not a new fiber. ",
            std::ranges::count(progress.fibers, Verdict::Pass), progress.fibers.size()));
    }

    app::Shift shift_;
    workflow::Station& station_;
};

Exit runLoop(const LoopOptions& options) {
    app::ShiftOptions shift{workflow::dataFolder(options.data), options.job, options.scope, options.practice,
                            options.scopeProfile};
    shift.findsDevices = true;
    if (!shift.practice && shift.job.empty() && app::jobsIn(shift.dataFolder).empty()) {
        printLine("There is no job yet ('ferrule import SCHEDULE' makes one), so this is the practice job.");
        shift.practice = true;
    }
    TerminalLoop(shift).run();
    return Exit::Done;
}

} // namespace

void addLoopCommand(Grammar& grammar) {
    auto [command, options] =
        grammar.add("loop", runLoop, "Run the kiosk's loop in the terminal", "--practice");
    addScopeProfile(command, options.scopeProfile);
    command.add_flag("--practice", options.practice, "Use the practice job and scope");
    command.add_option(
        "--scope", options.scope,
        "camera, folder:DIR, a Wi-Fi scope's http:// or rtsp:// address, or one from 'ferrule devices' "
        "(default: the last one used)");
}

} // namespace ferrule::cli
