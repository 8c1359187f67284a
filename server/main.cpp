#include "core/version.h"
#include "platform/memory.h"
#include "record/model/upgrade_progress.h"
#include "record/store/damage.h"
#include "server/commands.h"
#include "server/storage/repair.h"
#include "workflow/present/upgrade_words.h"

#include <CLI/CLI.hpp>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <csignal>

namespace ferrule::server {
namespace {

using Command = int (*)(const Arguments&);

void addCommonOptions(CLI::App& app, Arguments& arguments) {
    app.set_version_flag("--version", "ferrule-server " + version());
    app.add_option("--data", arguments.data, "The server's folder (default: ~/.local/share/ferrule-server)")
        ->type_name("DIR");
    app.add_option("--database", arguments.database,
                   "Keep the record on PostgreSQL: postgresql://USER@HOST/NAME")
        ->type_name("URL");
    app.add_option("--evidence", arguments.evidence,
                   "With --database, keep pictures and files in a bucket, reached by the AWS_ variables")
        ->type_name("s3://BUCKET");
    app.add_flag("--json", arguments.json, "Print one JSON object per line");
}

void addCommands(CLI::App& app, Arguments& arguments, Command& chosen) {
    const auto add = [&](const std::string& name, Command command, const std::string& description,
                         const std::string& example) -> CLI::App& {
        auto& added = *app.add_subcommand(name, description);
        added.footer("Example:\n  ferrule-server --data /srv/ferrule " + name + " " + example);
        added.callback([&chosen, command] { chosen = command; });
        addCommonOptions(added, arguments);
        return added;
    };
    auto& serving =
        add("serve", command::serve, "Serve the devices and the web pages", "--listen 0.0.0.0:8443");
    serving.add_option("--listen", arguments.listen, "Default: 127.0.0.1:8443")->type_name("ADDRESS:PORT");
    auto* certificate = serving
                            .add_option("--cert", arguments.certificate,
                                        "A certificate chain in PEM (default: the server's own)")
                            ->type_name("FILE");
    serving.add_option("--key", arguments.key, "Its key, if that is in another file")
        ->type_name("FILE")
        ->needs(certificate);
    auto* backup = serving.add_option("--backup", arguments.backup, "Keep a backup up to date there")
                       ->type_name("FOLDER");
    serving.add_option("--backup-every", arguments.hoursBetweenBackups, "Default: 6")
        ->type_name("HOURS")
        ->check(CLI::Range(0.0001, 168.0).description(""))
        ->needs(backup);
    serving
        .add_option("--balancer", arguments.balancers,
                    "A load balancer, or a range of them, that names its clients by the PROXY protocol")
        ->type_name("ADDRESS");
    serving.add_option("--metrics", arguments.metrics, "Serve /metrics there for Prometheus, in plain HTTP")
        ->type_name("ADDRESS:PORT");
    serving.add_flag("--verbose", arguments.verbose, "Log every request");

    auto& inviting = add("invite", command::invite, "Make an invitation for one device, good for a week",
                         "--url https://10.0.0.5:8443 --name 'Handheld 3'");
    inviting.add_option("--url", arguments.url, "The server's address as devices reach it")->required();
    inviting.add_option("--name", arguments.name, "For the device");
    inviting.add_flag("--lead", arguments.lead, "Crew leads can decide on it");
    inviting.add_option("--job", arguments.jobs, "Only these jobs, and those that it brings (default: all)");

    add("admin", command::admin, "Make an administrator, or give one a new password, which it asks for",
        "Ada")
        .add_option("NAME", arguments.name, "To sign in with")
        ->required();
    add("devices", command::devices, "List the devices, and when each last synced", "--json");
    add("revoke", command::revoke, "End a device's access for good", "'Handheld 3'")
        .add_option("DEVICE", arguments.name, "Its name, or the start of its fingerprint")
        ->required();
    add("certificate", command::certificate, "Make a new certificate", "");
    add("backup", command::backup, "Copy everything, keys included, also while serving",
        "/mnt/backup/ferrule")
        .add_option("FOLDER", arguments.path, "A new one, or an earlier backup to bring up to date")
        ->required();
    add("restore", command::restore, "Fill an empty --data, and --database, from a backup",
        "/mnt/backup/ferrule")
        .add_option("FOLDER", arguments.path, "The backup")
        ->required();

    auto& moving =
        add("move", command::move,
            "Move everything to PostgreSQL and a bucket, or with neither option to SQLite and a folder",
            "/srv/node1 --to-database postgresql://ferrule@db/site --to-evidence s3://site");
    moving.add_option("FOLDER", arguments.path, "The new data folder")->required();
    moving.add_option("--to-database", arguments.toDatabase, "An empty database")->type_name("URL");
    moving.add_option("--to-evidence", arguments.toEvidence, "A bucket")->type_name("s3://BUCKET");

    add("verify", command::verify, "Check every event and every file; exits 1 if any is damaged", "");
    add("repair", command::repair,
        "Rescue a damaged record, while the server is stopped; exits 1 if any work is lost", "");

    auto& package = arguments.package;
    auto& handing = add("handover", command::handover, "Write the handover package",
                        "/media/stick/hall-a --hall A --returns");
    handing
        .add_option_function<std::string>(
            "OUT", [&package](const std::string& it) { package.out = it; }, "A new folder")
        ->required();
    handing.add_option("--job", arguments.name, "A job's name or ID, where there are several");
    handing.add_option("--hall", package.area.hall, "Only this hall");
    handing.add_option("--cabinet", package.area.cabinet, "Only this cabinet");
    handing.add_flag("--certificates", package.allCertificates, "With a certificate for each link");
    handing.add_option("--certificate", package.certificates, "Or for this one")
        ->type_name("CABLE")
        ->allow_extra_args(false);
    handing.add_flag("--cabinet-certificates", package.cabinetCertificates,
                     "With the certificates as one PDF for each cabinet");
    handing.add_flag("--returns", package.returnSheet, "With a sheet of the rejected parts");

    auto& bundling =
        add("bundle", command::bundle,
            "Sync by a USB stick: read the devices' bundles, then write the answer", "read /media/stick");
    bundling.add_option("ACTION", arguments.action, "read or write")
        ->check(CLI::IsMember({"write", "read"}))
        ->required();
    bundling.add_option("PATH", arguments.path, "A bundle, or a folder of them")->required();
    bundling.add_option("--job", arguments.jobs, "Write only these jobs");
}

int run(int count, char** words) {
    Arguments arguments;
    Command chosen = nullptr;
    CLI::App app{"Ferrule's central record, and its web pages.", "ferrule-server"};
    app.require_subcommand(1);
    app.footer("Examples:\n"
               "  ferrule-server --data /srv/ferrule admin Ada\n"
               "  ferrule-server --data /srv/ferrule serve --listen 0.0.0.0:8443\n"
               "  ferrule-server --data /srv/ferrule invite --url https://10.0.0.5:8443\n\n"
               "Exit status: 0 done, 2 bad usage, bad input or unfinished.");
    addCommonOptions(app, arguments);
    addCommands(app, arguments, chosen);
    try {
        app.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : troubleStatus;
    }
    spdlog::set_default_logger(spdlog::stderr_logger_mt("ferrule-server"));
    spdlog::set_pattern("%Y-%m-%dT%T.%e%z %l %v");
    spdlog::set_level(spdlog::level::warn);
    return chosen(arguments);
}

} // namespace
} // namespace ferrule::server

int main(int count, char** words) {
    ferrule::returnFreedMemory();
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    ferrule::record::watchUpgrades(
        [](int percent) { ferrule::server::printMessage(ferrule::workflow::words::ofUpgrade(percent)); });
    try {
        return ferrule::server::run(count, words);
    } catch (const ferrule::record::Damaged&) {
        ferrule::server::printMessage(ferrule::server::damagedRecordText());
        return ferrule::server::troubleStatus;
    } catch (const std::exception& failure) {
        ferrule::server::printMessage(failure.what());
        return ferrule::server::troubleStatus;
    }
}
