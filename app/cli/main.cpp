#include "app/cli/grammar.h"

#include <clocale>
#include <csignal>
#include <exception>

int main(int count, char** words) {
    std::signal(SIGXFSZ, SIG_IGN); // A size limit is then an error like a full disk, not a sudden end.
    std::setlocale(LC_MESSAGES, "");
    try {
        return static_cast<int>(ferrule::cli::parseAndRun(count, words));
    } catch (const std::exception& failure) {
        ferrule::cli::printMessage(failure.what());
        return static_cast<int>(ferrule::cli::Exit::Trouble);
    }
}
