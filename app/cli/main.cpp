#include "app/cli/commands.h"
#include "core/json.h"
#include "core/text.h"
#include "core/version.h"

#include <CLI/CLI.hpp>

#include <csignal>
#include <iostream>

namespace ferrule::cli {
namespace {

/// The grammar of the command line. Parsing fills `arguments` and picks the command.
class Grammar {
public:
    explicit Grammar(Arguments& arguments) : arguments_(arguments) {
        app_.require_subcommand(1);
        app_.footer("Examples:\n"
                    "  ferrule grade plug.jpg --connector mpo12 --profile iec2015-mm\n"
                    "  ferrule import schedule.csv\n"
                    "  ferrule inspect P1-S01-N1 --end A --by Kim plug.jpg\n\n"
                    "Exit status: 0 done or pass, 1 fail, 2 bad usage or input, 3 retake.");
        addCommonOptions(app_);
        addPictureCommands();
        addWorkCommands();
        addReportCommands();
    }

    [[nodiscard]] CLI::App& app() { return app_; }
    [[nodiscard]] Exit run() const { return chosen_(arguments_); }

private:
    using Command = Exit (*)(const Arguments&);

    void addCommonOptions(CLI::App& app) {
        app.set_version_flag("--version", "ferrule " + version());
        app.add_option("--data", arguments_.data, "The store's folder (default: ~/.local/share/ferrule)")
            ->type_name("DIR");
        app.add_option("--job", arguments_.job, "A job's name or ID, where the store has several")
            ->type_name("JOB");
        app.add_flag("--json", arguments_.json, "Print one JSON object per line");
    }

    CLI::App& add(const std::string& name, Command command, const std::string& description,
                  const std::string& example) {
        auto& added = *app_.add_subcommand(name, description);
        added.footer("Example:\n  ferrule " + name + " " + example);
        added.callback([this, command] { chosen_ = command; });
        addCommonOptions(added);
        return added;
    }

    template <NamedEnum Enum, typename Target>
    static void addChoice(CLI::App& command, const std::string& name, Target& target,
                          const std::string& description) {
        std::vector<std::string> names;
        for (const auto& entry : namesOf(Enum{})) {
            names.emplace_back(entry.second);
        }
        command
            .add_option_function<std::string>(
                name, [&target](const std::string& text) { target = *named<Enum>(text); }, description)
            ->transform(CLI::IsMember(names, CLI::ignore_case));
    }

    void addCalibration(CLI::App& command) {
        addScopeProfile(command);
        command
            .add_option("--um-per-px", arguments_.umPerPx,
                        "The scope's calibration, to check the scale against")
            ->check(CLI::Range(0.01, 100.0) & CLI::Validator(
                                                  [](const std::string& text) {
                                                      return lowerCase(text).find("nan") == std::string::npos
                                                                 ? ""
                                                                 : "not a number";
                                                  },
                                                  ""));
    }

    void addScopeProfile(CLI::App& command) {
        command.add_option("--scope-profile", arguments_.scopeProfile, "A file from 'ferrule calibrate'")
            ->type_name("FILE");
    }

    void addSeriesFlags(CLI::App& command) {
        command.add_flag("--sweep", arguments_.sweep, "IMAGE is a folder with the frames of one pan")
            ->excludes(command.add_flag("--guided", arguments_.guided,
                                        "IMAGE is a folder with one picture per fiber, in order"));
    }

    void addLimits(CLI::App& command) {
        addChoice<Connector>(command, "--connector", arguments_.connector,
                             "Require all of this connector's fibers");
        command
            .add_option("--profile", arguments_.profile,
                        "The limits: an ID from 'ferrule profiles', or a file")
            ->required();
        addCalibration(command);
    }

    void addPictureCommands() {
        auto& grading = add("grade", grade, "Grade pictures of endfaces",
                            "a.jpg b.png --connector mpo12 --profile iec2015-mm --overlay out");
        grading.add_option("IMAGE", arguments_.files, "JPEG, PNG or BMP")->required();
        addLimits(grading);
        grading
            .add_option("--overlay", arguments_.overlayFolder,
                        "Write each picture there with its findings drawn in")
            ->type_name("DIR");
        addSeriesFlags(grading);

        auto& comparing = add("compare", compare, "Tell what a cleaning removed, what stayed and what is new",
                              "before.jpg after.jpg --connector mpo12 --profile iec2015-mm");
        comparing.add_option("IMAGE", arguments_.files, "Before, and after")->expected(2)->required();
        addLimits(comparing);

        auto& calibrating =
            add("calibrate", calibrate, "Measure a scope on a clean fiber, and print its profile",
                "clean.jpg --name 'Probe 3' > probe3.toml");
        calibrating.add_option("IMAGE", arguments_.files, "JPEG, PNG or BMP")->expected(1)->required();
        calibrating.add_option("--name", arguments_.name, "The scope's name")->required();

        add("scan", scan, "Read Code 128, Code 39, QR and Data Matrix labels in pictures", "label.jpg --json")
            .add_option("IMAGE", arguments_.files, "JPEG, PNG or BMP")
            ->required();
        add("profiles", profiles, "List the shipped grading limits, or print one to copy and edit",
            "iec2015-mm > site.toml")
            .add_option("ID", arguments_.profile, "The profile to print");
    }

    void addCableAndPerson(CLI::App& command) {
        command.add_option("CABLE", arguments_.cable, "The cable's label")->required();
        command.add_option("--by", arguments_.by, "Who did it")->type_name("NAME")->required();
    }

    void addFace(CLI::App& command) {
        addCableAndPerson(command);
        command.add_option("--end", arguments_.end, "A or B; B1, B2, ... of a breakout")->required();
        command.add_flag("--port", arguments_.port, "The port's face, not the plug's");
        addChoice<Connector>(command, "--connector", arguments_.connector,
                             "For a cable that is not in the plan");
    }

    void addWorkCommands() {
        auto& importing = add("import", import, "Make a job from a cable schedule, or revise its plan",
                              "schedule.csv --dry-run");
        importing.add_option("SCHEDULE", arguments_.file, "A CSV or TSV file")->required();
        importing.add_flag("--dry-run", arguments_.dryRun, "Say what would change, and save nothing");
        addChoice<Connector>(importing, "--connector", arguments_.connector, "For rows that name none");

        addFace(add("clean", clean, "Record a dry cleaning", "P1-S01-N1 --end A --by Kim"));

        auto& inspecting = add("inspect", inspect, "Grade a picture of a cable's plug and record the result",
                               "P1-S01-N1 --end A --by Kim plug.jpg");
        addFace(inspecting);
        inspecting.add_option("IMAGE", arguments_.file, "JPEG, PNG or BMP")->required();
        addChoice<record::Purpose>(inspecting, "--purpose", arguments_.purpose,
                                   "Why it is inspected (default: before_mating)");
        addCalibration(inspecting);
        addSeriesFlags(inspecting);

        auto& withdrawing =
            add("withdraw", withdraw, "Take back a cleaning or an inspection; it stays in the history",
                "P1-S01-N1 3fa9c2d1 --by Kim --reason 'Wrong cable'");
        addCableAndPerson(withdrawing);
        withdrawing.add_option("EVENT", arguments_.event, "The start of its ID, as 'ferrule show' lists it")
            ->required();
        withdrawing.add_option("--reason", arguments_.reason, "Why")->required();

        auto& looping = add("loop", loop, "Run the kiosk's loop in the terminal", "--practice");
        addScopeProfile(looping);
        looping.add_flag("--practice", arguments_.practice, "Use the practice job and scope");
        looping.add_option("--scope", arguments_.scope,
                           "camera, camera:/dev/videoN or folder:DIR (default: the last one used)");
    }

    void addReportCommands() {
        add("cables", cables, "List every cable with the state of its ends", "--json");
        add("show", show, "Show one cable and its history", "P1-S01-N1")
            .add_option("CABLE", arguments_.cable, "The cable's label")
            ->required();
        add("status", status, "Count the job's links, cables, events and ends", "--json");
        auto& verifying = add("verify", verify, "Check the store's hashes, chains, signatures and evidence",
                              "--trust 1a2b-3c4d-...");
        verifying
            .add_option("--trust", arguments_.trust,
                        "Also check that this is the fingerprint of the job's root")
            ->type_name("FINGERPRINT");
        verifying.add_flag("--rebuild", arguments_.rebuild, "First make the cache again from the events");
    }

    Arguments& arguments_;
    CLI::App app_{"Ferrule inspects fiber endfaces and keeps the record.", "ferrule"};
    Command chosen_ = nullptr;
};

Exit parseAndRun(int count, char** words) {
    Arguments arguments;
    Grammar grammar(arguments);
    try {
        grammar.app().parse(count, words);
    } catch (const CLI::ParseError& error) {
        return grammar.app().exit(error) == 0 ? Exit::Done : Exit::Trouble;
    }
    const auto status = grammar.run();
    if (!std::cout.flush()) {
        throw Failure("cannot write the output");
    }
    return status;
}

} // namespace
} // namespace ferrule::cli

int main(int count, char** words) {
    std::signal(SIGXFSZ, SIG_IGN); // A size limit is then an error like a full disk, not a sudden end.
    try {
        return static_cast<int>(ferrule::cli::parseAndRun(count, words));
    } catch (const std::exception& failure) {
        ferrule::cli::printMessage(failure.what());
        return static_cast<int>(ferrule::cli::Exit::Trouble);
    }
}
