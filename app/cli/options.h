#pragma once

#include "app/cli/grammar.h"
#include "formats/table/table.h"
#include "workflow/queries/face_target.h"

/// Options that several commands share.
namespace ferrule::cli {

/// The options of a command that records somebody's work on a cable, or on one of its ends.
struct CableOptions : CommonOptions {
    std::string cable;
    std::string by;
    std::string end;
    bool port = false;
    std::optional<Connector> connector;
    int ferrule = 0;

    [[nodiscard]] workflow::FaceChoice face() const;
};

/// The options of a command that imports a table.
struct TableImportOptions : CommonOptions {
    std::string file;
    formats::TableChoice table;
    bool dryRun = false;
    std::optional<std::string> basis;
};

struct CalibrationOptions {
    std::string scopeProfile;
    std::optional<double> umPerPx;
};

/// With neither flag set, the input is a single picture.
struct SeriesOptions {
    bool sweep = false;
    bool guided = false;
};

/// An option whose value is one of an enum's names. `isOffered` narrows them.
template <NamedEnum Enum, typename Target>
CLI::Option* addChoice(CLI::App& command, const std::string& name, Target& target,
                       const std::string& description, bool (*isOffered)(Enum) = nullptr) {
    std::vector<std::string> names;
    for (const auto& entry : namesOf(Enum{})) {
        if (isOffered == nullptr || isOffered(entry.first)) {
            names.emplace_back(entry.second);
        }
    }
    return command
        .add_option_function<std::string>(
            name, [&target](const std::string& text) { target = *named<Enum>(text); }, description)
        ->transform(CLI::IsMember(names, CLI::ignore_case));
}

/// CLI::Range alone lets "nan" through.
[[nodiscard]] CLI::Validator numberFrom(double least, double most);

CLI::Option* addPerson(CLI::App& command, std::string& name);
CLI::Option* addLead(CLI::App& command, std::string& name);
void addCableAndPerson(CLI::App& command, CableOptions& options);
/// Adds the options of `addCableAndPerson`, and --end.
void addEnd(CLI::App& command, CableOptions& options);
/// Adds the options of `addEnd`, and --port and --connector.
void addFace(CLI::App& command, CableOptions& options);
/// Adds --ferrule, for a command that is about one picture or one verdict.
void addFerrule(CLI::App& command, CableOptions& options);
void addArea(CLI::App& command, record::Area& area);
void addPartDetails(CLI::App& command, record::Part& part);

void addScopeProfile(CLI::App& command, std::string& file);
void addCalibration(CLI::App& command, CalibrationOptions& options);
void addSeriesFlags(CLI::App& command, SeriesOptions& options);

void addTableOptions(CLI::App& command, formats::TableChoice& table);
/// Adds the options of `addTableOptions`, and --dismiss.
void addTestTableOptions(CLI::App& command, formats::TableChoice& table);
void addImportOptions(CLI::App& command, TableImportOptions& options);
void addBasis(CLI::App& command, std::optional<std::string>& basis);

} // namespace ferrule::cli
