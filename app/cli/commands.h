#pragma once

#include "app/cli/console.h"
#include "record/payloads.h"

#include <optional>
#include <string>
#include <vector>

namespace ferrule::cli {

/// Everything that a command line can say. Each command reads its own part.
struct Arguments {
    std::string data;
    std::string job;
    bool json = false;

    std::vector<std::string> files;
    std::optional<Connector> connector;
    std::string profile;
    std::string overlayFolder;
    std::optional<double> umPerPx;
    std::string scopeProfile;
    bool sweep = false;
    bool guided = false;
    std::string name;

    std::string file;
    bool dryRun = false;

    std::string cable;
    std::string end;
    std::string by;
    bool port = false;
    record::Purpose purpose = record::Purpose::BeforeMating;
    std::string event;
    std::string reason;
    std::string trust;
    bool rebuild = false;

    std::string scope;
    bool practice = false;
};

// Each throws Failure if it cannot start or finish.

Exit grade(const Arguments& arguments);
Exit compare(const Arguments& arguments);
Exit calibrate(const Arguments& arguments);
Exit scan(const Arguments& arguments);
Exit profiles(const Arguments& arguments);

Exit import(const Arguments& arguments);
Exit clean(const Arguments& arguments);
Exit inspect(const Arguments& arguments);
Exit withdraw(const Arguments& arguments);

Exit cables(const Arguments& arguments);
Exit show(const Arguments& arguments);
Exit status(const Arguments& arguments);
Exit verify(const Arguments& arguments);

Exit loop(const Arguments& arguments);

} // namespace ferrule::cli
