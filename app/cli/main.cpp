#include "app/cli/commands.h"
#include "platform/memory.h"
#include "record/model/upgrade_progress.h"
#include "workflow/present/upgrade_words.h"

#include <csignal>
#include <exception>

int main(int count, char** words) {
    std::signal(SIGXFSZ, SIG_IGN); // A size limit is then an error like a full disk, not a sudden end.
    ferrule::keepFreedMemory();
    ferrule::record::watchUpgrades(
        [](int percent) { ferrule::cli::printMessage(ferrule::workflow::words::ofUpgrade(percent)); });
    try {
        ferrule::cli::Grammar grammar;
        for (const auto addCommand : ferrule::cli::allCommands) {
            addCommand(grammar);
        }
        return static_cast<int>(grammar.parseAndRun(count, words));
    } catch (const std::exception& failure) {
        ferrule::cli::printMessage(failure.what());
        return static_cast<int>(ferrule::cli::Exit::Trouble);
    }
}
