#include "drivers/serial_scanner.h"

#include "core/text.h"
#include "drivers/devices.h"

namespace ferrule::drivers {
namespace {

using namespace std::chrono_literals;

void readLabels(Line& line, const SerialScanner::Listener& onLabel, const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        const auto whole = line.receive(50ms);
        auto text = whole ? *whole : line.takeUnfinished();
        std::erase_if(text, [](unsigned char it) { return it < ' '; }); // STX, and GS1's separator.
        if (!text.empty()) {
            onLabel(printable(text));
        }
    }
}

} // namespace

SerialScanner::SerialScanner(std::string address, Listener onLabel, Listener onTrouble)
    : thread_([address = std::move(address), onLabel = std::move(onLabel),
               onTrouble = std::move(onTrouble)](const std::stop_token& stop) {
          std::optional<std::string> told;
          const auto tell = [&](const std::string& trouble) {
              if (std::exchange(told, trouble) != trouble) {
                  onTrouble(trouble);
              }
          };
          while (!stop.stop_requested()) {
              try {
                  const auto line = openLine(address);
                  tell({});
                  readLabels(*line, onLabel, stop);
              } catch (const Failure& failure) {
                  tell(failure.what());
                  std::this_thread::sleep_for(250ms);
              }
          }
      }) {}

} // namespace ferrule::drivers
