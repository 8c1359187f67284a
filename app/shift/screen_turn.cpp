#include "app/shift/screen_turn.h"

#include "core/files.h"
#include "core/text.h"

namespace ferrule::app {
namespace {

constexpr const char* fileName = "screen-turn";
constexpr int quarter = 90;
constexpr int whole = 360;

} // namespace

int screenTurnIn(const std::filesystem::path& folder) {
    const auto text = readFile(folder / fileName, longestName);
    for (int degrees = quarter; text && degrees < whole; degrees += quarter) {
        if (trimmed(*text) == std::to_string(degrees)) {
            return degrees;
        }
    }
    return 0;
}

void turnScreen(const std::filesystem::path& folder) {
    writeFileDurably(folder / fileName, std::to_string((screenTurnIn(folder) + quarter) % whole) + "\n");
}

} // namespace ferrule::app
